import { en, type Words } from './en';
import { zh } from './zh';

/** The words of a page that is only a chat. Another toolset's tools go by their own names, even one that the ledger has. */
export const withoutLedger: Record<'en' | 'zh', Words> = {
  en: {
    ...en,
    errors: {
      ...en.errors,
      byCode: {
        ...en.errors.byCode,
        quota_exceeded: "Today's allowance for the model is used up.",
        unknown_tool: 'That tool is not on offer.',
        file_too_large: 'A file may be up to 50 MB.',
        too_old: 'This waited too long to be sent again safely. Check whether it was done before you try again.',
      },
    },
    welcome: {
      ...en.welcome,
      title: 'What can I do for you?',
      lead: 'Ask in your own words. Each tool that is used shows as a card.',
    },
    chat: {
      ...en.chat,
      confirmRemoval: (title) => `Delete “${title}”? What was done in it stays done.`,
      placeholder: 'Ask anything',
      attach: 'Attach a file or a picture',
      recordThis: 'See the attachment',
      mayHaveArrived: 'This may have arrived already. If you change it, it is a new message, and both may be acted on.',
    },
    model: {
      ...en.model,
      phrasebook: 'No model is set.',
      aboutPhrasebook: 'No model is set, so messages get no answer.',
    },
    cards: { ...en.cards, tools: {} },
  },
  zh: {
    ...zh,
    errors: {
      ...zh.errors,
      byCode: {
        ...zh.errors.byCode,
        quota_exceeded: '今天的模型额度已用完。',
        unknown_tool: '这个工具目前不可用。',
        file_too_large: '文件不能超过 50 MB。',
        too_old: '等得太久，再发可能会重复。重试之前，请先确认是否已经执行。',
      },
    },
    welcome: { ...zh.welcome, title: '需要我做什么？', lead: '直接说就行。用到的每个工具都会显示为一张卡片。' },
    chat: {
      ...zh.chat,
      confirmRemoval: (title) => `删除“${title}”？其中已完成的操作不会撤销。`,
      placeholder: '想做什么，直接说',
      attach: '添加文件或图片',
      recordThis: '请看附件',
      mayHaveArrived: '这条消息可能已经送达。修改后会算作新消息，两条都可能被执行。',
    },
    model: { ...zh.model, phrasebook: '还没有设置模型。', aboutPhrasebook: '还没有设置模型，所以消息得不到回答。' },
    cards: { ...zh.cards, tools: {} },
  },
};
