const ABOUT = [
  '我是内置的短语手册，不是语言模型，只认得常见的记账说法。设置 OPENAI_BASE_URL 即可换用真正的模型。',
  "I'm the built-in phrasebook, not a language model, so I know only common bookkeeping sentences. Set OPENAI_BASE_URL to use a real model.",
] as const;

const SAYINGS = {
  help: [
    `${ABOUT[0]}\n可以试试：\n昨天午饭35，今天打车20\n从工行卡转500到支付宝\n借给老王800\n以后每月1号记房租3000\n上个月餐饮花了多少\n列出本周的明细\n刚才那笔改成53\n撤销\n餐饮预算1500\n导出今年的账单`,
    `${ABOUT[1]}\nTry:\nLunch 12 yesterday, taxi 20 today\nMoved 500 from checking to savings\nLent Tom 80\nRent 900 on the 1st of every month\nHow much did I spend on food last month?\nList this week's entries\nChange that to 15\nUndo\nSet a food budget of 400\nExport this year`,
  ],
  welcome: ['好的，随时找我。', 'Any time.'],
  notRecorded: ['好的，这笔不记。', "All right, I'll leave that out."],
  question: [
    `这像是一个问题，我答不上来，账本没有改动。${ABOUT[0]}`,
    `That reads like a question that I can't answer, so the ledger is unchanged. ${ABOUT[1]}`,
  ],
  notYet: [
    '这笔钱听起来还没有发生，所以没有记。如果确实要记，请这样说：“记一笔，相机5000”。',
    'That sounds as if it has not happened, so the ledger is unchanged. If it has, say for example "record camera 500".',
  ],
  noPayment: [
    '这不像是一笔收支，账本没有改动。要记余额，请带上账户，比如“工行卡余额8600”。',
    'That tells of no payment, so the ledger is unchanged. For a balance, name the account, as in "checking balance 860".',
  ],
  noPaymentInPicture: [
    '没能从图片里读出一笔收支，账本没有改动。可以把金额和图片一起发来，比如“午饭35”。',
    'I could not read a payment from the picture, so the ledger is unchanged. Send it with the amount, as in "lunch 12".',
  ],
  draftDropped: [
    '刚才那笔没有记，账本没有改动。要记的话，请重新说一遍。',
    'That was not recorded, so the ledger is unchanged. To record it, say it again in full.',
  ],
  unreadQuestion: [
    '问题里有我读不懂的部分，所以没有回答。我可以按时间、分类、账户、成员、金额或关键词（“搜一下星巴克”）来查。没读懂的是：',
    'I did not understand part of that, so I have not answered. I can narrow by days, category, account, member, amount or a word ("search Starbucks"). Not understood: ',
  ],
  howMuch: ['金额是多少？告诉我之后再记。', 'How much was it? I need the amount first.'],
  whatFor: ['这笔钱是做什么的？比如“午饭”。', 'What was it for? Say for example "lunch".'],
  whichAmount: [
    '实际金额是多少？我拿不准，所以没有记。请回答金额，或者每笔只写一个金额，比如“午饭35，打车20”。',
    'What did it come to? I can\'t tell, so the ledger is unchanged. Answer with the amount, or give one for each entry, as in "lunch 12, taxi 20".',
  ],
  whichShare: [
    '你自己的那份是多少？也可以告诉我一共几个人，比如“4个人”。',
    'What was your own share? Or say how many of you there were, as in "4 people".',
  ],
  whichAccount: ['是哪个账户？请回答名称或序号。', 'Which account? Answer with its name or number.'],
  whatCharged: [
    '这个账户用的是另一种货币。按账户的货币算是多少？告诉我之后再记。',
    'That account is in another currency. What did it come to there? I need that first.',
  ],
  otherCurrency: [
    '这个账户用的是另一种货币，所以没有记。请按账户的货币再说一次。',
    "That account is in another currency, so the ledger is unchanged. Say it again in the account's.",
  ],
  whichCurrency: [
    '是哪种货币？我拿不准，所以没有记。请回答币种，比如“MXN”。',
    'In which currency? I can\'t tell, so the ledger is unchanged. Say for example "MXN".',
  ],
  whichDay: [
    '是哪一天？比如“上周六”或“3月5日”。告诉我之后再记。',
    'Which day was that? I need one first, such as "Saturday" or "March 5".',
  ],
  whichWay: [
    '这笔是收入还是支出？我拿不准，所以没有记。请回答“收入”“支出”“退款”或“转账”。',
    'Did that money come in or go out? I can\'t tell, so the ledger is unchanged. Say "income", "expense", "refund" or "transfer".',
  ],
  whichPeriod: [
    '要看哪段时间？比如“最近7天”或“3月1日到15日”。',
    'For which days? Say for example "the last 7 days" or "March 1 to 15".',
  ],
  whichEntry: [
    '是哪一笔？我一次只改一笔。请带上名称、金额或日期再说一次，比如“删除昨天35的午饭”。',
    'Which entry? I change one at a time. Say it again with its name, amount or day, as in "delete yesterday\'s 12 lunch".',
  ],
  whichOfThese: ['是哪一笔？请回答序号。', 'Which entry? Answer with its number.'],
  whichChange: [
    '要改成什么？比如“刚才那笔改成53”或“午饭改到昨天”。',
    'What should change? Say for example "change that to 15" or "move lunch to yesterday".',
  ],
  whichBudget: [
    '预算按月或按年设置，可以是总额或某个分类。要设置的话，请说“每月预算5000”、“餐饮预算1500，结转”或“每年旅行预算2万”。',
    'Budgets are monthly or yearly, overall or for a category. Say "set my budget to 2000", "set a food budget of 400 that carries over" or "yearly travel budget 3000".',
  ],
  noSuchEntry: ['没有找到这一笔，账本没有改动。', 'I found no such entry, so the ledger is unchanged.'],
  attachFile: ['请把账单文件（CSV 或 XLSX）附在消息里。', 'Attach the bill to your message, as a CSV or XLSX file.'],
  tooLong: [
    '这条消息太长，所以没有记。每条最多 4000 字、30 个金额、100 个分句，每个分句最多 400 字；更多的请用文件导入。',
    'That is too long for me, so the ledger is unchanged. I read up to 4,000 characters, 30 amounts and 100 clauses of 400 characters; import a file for more.',
  ],
  noTool: [
    `现在没有能做这件事的工具，账本没有改动。${ABOUT[0]}`,
    `No tool for that is on offer, so the ledger is unchanged. ${ABOUT[1]}`,
  ],
  noMessage: ['工具已返回，但我读不懂它的结果。', "The tool answered, but I can't read its result."],
} as const;

export type Saying = keyof typeof SAYINGS;

/** These tell of what a message lacks or is. The others tell of what the phrasebook cannot read, which a model may. */
export const NEED_NO_MODEL: ReadonlySet<Saying> = new Set([
  ...(['welcome', 'noPayment', 'noSuchEntry', 'attachFile', 'otherCurrency', 'howMuch', 'whatFor'] as const),
  ...(['whatCharged', 'whichShare', 'whichAccount', 'whichCurrency', 'whichDay', 'whichOfThese'] as const),
]);

export const say = (saying: Saying, chinese: boolean): string => SAYINGS[saying][chinese ? 0 : 1];

/** The saying with which a reply begins, in either language. */
export const sayingIn = (reply: string): Saying | undefined =>
  (Object.keys(SAYINGS) as Saying[]).find((saying) => SAYINGS[saying].some((text) => reply.startsWith(text)));

/** Why a call is only a draft. The gateway shows it below the call. */
const DOUBTS = {
  unread: ['这句话我没有完全读懂，请核对。', 'I did not understand all of that, so please check this.'],
  unreadDebt: [
    '这句话我没有完全读懂，请核对。负数表示你欠的。',
    'I did not understand all of that, so please check this. Below zero is what you owe.',
  ],
  unreadPicture: [
    '这是从图片读出的，请核对。另有图片没能读出收支。',
    'This was read from a picture, so please check it. Another picture showed no payment that I could read.',
  ],
  newAccount: ['账本里还没有这个账户。', 'Your book has no such account yet.'],
  wholeCategory: ['预算只能按整个分类设置。', 'A budget can only be for a whole category.'],
} as const;

export type Doubt = keyof typeof DOUBTS;

export const reasonFor = (doubt: Doubt, chinese: boolean): string => DOUBTS[doubt][chinese ? 0 : 1];
