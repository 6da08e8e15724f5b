const en = {
  invited: 'You are invited',
  yourName: 'Your name',
  join: 'Join',
  haveKey: 'I already use Tallyline',
  dead: 'This link is wrong, used or expired. Ask for a new one. If it was you who used it, choose “Add a phone” in Settings on that device.',
  loopback:
    'This address opens only on this computer. To give it one that your phones can reach, install Tailscale here and on each phone, and run:',
  beyond:
    'Put the address that it prints in .env as PUBLIC_URL, and start Tallyline again. docs/household.md has other ways.',
  qrCode: 'QR code of the link',
  link: 'Link',
  copy: 'Copy',
  copied: 'Copied.',
  share: 'Share',
  replaceTitle: 'Replace this device’s key?',
  anotherUser: (from: string, to: string) => `This device is signed in as ${from}, and the link signs in as ${to}.`,
  anotherKey: (name: string) => `This device is signed in as ${name}, and the link has another key of theirs.`,
  keyIsForgotten:
    'The present key would be forgotten here. To get back in, you would need a copy of it, or a code from another of your devices. To keep both, open the link in a private window.',
  keepKey: 'Keep my key',
  replaceKey: 'Replace it',
};

const zh: typeof en = {
  invited: '你收到一份邀请',
  yourName: '你的名字',
  join: '加入',
  haveKey: '我已经在用 Tallyline',
  dead: '这个链接不对、已用过或已过期，请对方再发一个。如果是你自己用过的，请在那台设备的设置里选“添加手机”。',
  loopback: '这个地址只能在这台电脑上打开。要让手机也能打开，请在电脑和每部手机上安装 Tailscale，然后运行：',
  beyond: '把它给出的地址写进 .env 的 PUBLIC_URL，再重启 Tallyline。其他办法见 docs/household.md。',
  qrCode: '链接的二维码',
  link: '链接',
  copy: '复制',
  copied: '已复制。',
  share: '分享',
  replaceTitle: '要换掉这台设备的密钥吗？',
  anotherUser: (from, to) => `这台设备已登录为“${from}”，这个链接会改为登录“${to}”。`,
  anotherKey: (name) => `这台设备已登录为“${name}”，这个链接带的是同一用户的另一个密钥。`,
  keyIsForgotten:
    '现在的密钥将不再保存在这里。要再登录，需要它的副本，或你另一台设备上的配对码。两个都想保留，请在无痕窗口里打开链接。',
  keepKey: '保留我的密钥',
  replaceKey: '换掉',
};

export const WORDS = { en, zh };
