const en = {
  name: 'Your name',
  changeName: 'Change name',
  nameHint: 'What other people see.',
  devices: {
    title: 'Devices',
    add: 'Add a phone',
    unnamed: (hint: string) => `Key ending in ${hint}`,
    thisOne: 'This device',
    used: (day: string) => `Last used ${day}`,
    readOnly: 'Read only',
    signOut: 'Sign out',
    signOutOne: (name: string) => `Sign out ${name}`,
    confirm: (name: string) => `Sign out “${name}”? It stops working at once.`,
    confirmOwn:
      'To come back, you need a code from another of your devices. If you have none, add one first, or you will have to ask whoever runs Tallyline for a key.',
    scan: (minutes: number) =>
      `Scan this with the phone's camera, or type the code on its sign-in page. It signs in as you, once, within ${minutes} minutes.`,
    expired: 'That code has expired.',
    renew: 'Make a new code',
    added: (name: string) => `${name} is signed in.`,
  },
  backups: {
    title: 'Backups',
    last: (time: string) => `Last backup: ${time}`,
    none: 'The first backup has yet to be made.',
    failed: (time: string) => `The backup failed at ${time}, and will be tried again.`,
    about: (keep: number) => `One is made on each day that Tallyline runs, and the last ${keep} are kept.`,
    choose: 'BACKUP_DIR in .env chooses their folder. One that is synced, or on another disk, outlasts this computer.',
  },
};

const zh: typeof en = {
  name: '你的名字',
  changeName: '改名字',
  nameHint: '其他人看到的名字。',
  devices: {
    title: '设备',
    add: '添加手机',
    unnamed: (hint) => `尾号 ${hint} 的密钥`,
    thisOne: '当前设备',
    used: (day) => `最近使用：${day}`,
    readOnly: '只读',
    signOut: '退出登录',
    signOutOne: (name) => `让 ${name} 退出登录`,
    confirm: (name) => `让“${name}”退出登录？它会立即失效。`,
    confirmOwn:
      '再登录需要你另一台设备上的配对码。如果没有别的设备，请先添加一台，否则只能向运行 Tallyline 的人要密钥。',
    scan: (minutes) =>
      `用手机相机扫码，或在手机的登录页输入配对码。它会以你的身份登录，${minutes} 分钟内有效，只能用一次。`,
    expired: '配对码已过期。',
    renew: '生成新的配对码',
    added: (name) => `${name} 已登录。`,
  },
  backups: {
    title: '备份',
    last: (time) => `上次备份：${time}`,
    none: '还没有备份。',
    failed: (time) => `${time} 的备份失败了，稍后会重试。`,
    about: (keep) => `Tallyline 运行的每一天都会备份一次，保留最近 ${keep} 份。`,
    choose: '存放位置由 .env 中的 BACKUP_DIR 决定。选同步文件夹或另一块硬盘，电脑丢了也不怕。',
  },
};

export const WORDS = { en, zh };
