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
};

export const WORDS = { en, zh };
