export { completeChat } from './protocol/complete-chat.js';
