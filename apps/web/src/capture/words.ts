const en = {
  title: 'Shortcuts and SMS',
  about: 'Let an iPhone shortcut or a forwarder of bank SMS record for you. Its key can add entries, and read nothing.',
  add: 'Set up',
  usedBy: 'Used by',
  kinds: { shortcut: 'iPhone shortcut', forwarder: 'Android SMS' },
  make: 'Make a key',
  steps: {
    shortcut: [
      'In Shortcuts, make a shortcut with “Ask for Input”, and then “Get Contents of URL” with the address below.',
      'Set its method to POST, and add the header Authorization with the value below.',
      'As its JSON body, add a field named text that holds the input.',
      'For bank SMS, run the same action from a Message automation, with the message as text.',
    ],
    forwarder: [
      'Install “Incoming SMS to URL forwarder” from F-Droid, or an app like it.',
      'Add a rule with your bank as the sender, and fill in the values below.',
    ],
  },
  address: 'Address',
  headers: 'Headers',
  template: 'JSON template',
  shownOnce: 'The key is shown only now. What Tallyline is not sure of waits for a week under “Needs attention”.',
  copy: 'Copy',
  copied: 'Copied',
  used: (day: string) => `Last used ${day}`,
  unused: 'Not used yet',
  revoke: 'Revoke',
  confirm: (name: string) => `“${name}” will stop working at once. What it has recorded stays.`,
};

const zh: typeof en = {
  title: '快捷指令与短信',
  about: '让 iPhone 快捷指令或银行短信转发应用替你记账。它的密钥只能添加记录，读不到任何内容。',
  add: '去设置',
  usedBy: '用于',
  kinds: { shortcut: 'iPhone 快捷指令', forwarder: '安卓短信' },
  make: '生成密钥',
  steps: {
    shortcut: [
      '在“快捷指令”里新建一条：先“请求输入”，再“获取 URL 内容”，填入下面的地址。',
      '方法选 POST，添加头部 Authorization，值见下方。',
      '请求体选 JSON，添加字段 text，值为刚才的输入。',
      '要记银行短信，就在“信息”自动化里执行同一个操作，text 填信息内容。',
    ],
    forwarder: [
      '从 F-Droid 安装“Incoming SMS to URL forwarder”，或同类应用。',
      '添加一条规则，发件人填你的银行，其余照下面填写。',
    ],
  },
  address: '地址',
  headers: '请求头',
  template: 'JSON 模板',
  shownOnce: '密钥只显示这一次。拿不准的内容会在“待处理”里保留一周，等你确认。',
  copy: '复制',
  copied: '已复制',
  used: (day) => `上次使用：${day}`,
  unused: '还没用过',
  revoke: '停用',
  confirm: (name) => `“${name}”会立即失效，已经记下的内容不受影响。`,
};

export const WORDS = { en, zh };
