const en = {
  shared: 'Shared with Tallyline',
  text: 'Shared text',
  addNote: 'Add a note',
  record: 'Record it',
  preview: 'Preview the import',
  refused:
    'That share was not taken. Up to 20 can wait here, each with up to 32,000 characters, and with 100 MB of files in all.',
};

const zh: typeof en = {
  shared: '分享来的内容',
  text: '分享的文字',
  addNote: '补充说明',
  record: '记下来',
  preview: '预览导入',
  refused: '这次分享没有收下。这里最多存放 20 条，每条最多 32,000 字，文件共 100 MB。',
};

export const WORDS = { en, zh };
