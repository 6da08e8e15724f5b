const en = {
  offline: 'No connection',
  asLastLoaded: 'No connection. This is what was last loaded.',
  waitsForConnection: 'Waiting for a connection',
  showsLater: 'This shows by itself once Tallyline answers. What you enter meanwhile is kept, and sent then.',
  conversationGone: 'Its conversation has been deleted.',
  toNewChat: 'Send in a new chat',
};

const zh: typeof en = {
  offline: '暂未连接',
  asLastLoaded: '暂未连接，显示的是上次加载的内容。',
  waitsForConnection: '等待连接',
  showsLater: '连上 Tallyline 后会自动显示。这期间记下的内容会先保存，连上后再发送。',
  conversationGone: '它所在的对话已被删除。',
  toNewChat: '在新对话里发送',
};

export const WORDS = { en, zh };
