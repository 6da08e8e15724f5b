import { anyOf, pattern, type Reading } from '#language';

/** Words which show that a command is only asked about, supposed or forbidden, and must not be carried out. */
export const NOT_AN_ORDER =
  /别(?![名的])(?<![类分]别)|不要(?!了)|不用|不想|先不|如果|要是|怎么|如何|是不是|要不要|为什么|了吗|了没|\b(?:don'?t|do not|never|if|how|why|should (?:i|we)|did|can i|what)\b/;

const OPENING = pattern`^(?:${anyOf('请 帮我 给我 麻烦你? 能不能 可以 算了 哎呀 抱歉 不好意思 等等 好的?')}
  | ${anyOf('please (?:can|could|would)_you oops whoops sorry wait ok(?:ay)? hey')}\b | [\s，,!.]){0,8}`;
const CLOSING = pattern`(?:一下|吧|谢谢|好吗|\bplease|\bthanks|[\s，,。.!?]){1,8}$`;

/** A message without its courtesies, as folded and as typed. Offsets hold for both. */
export interface Order {
  text: string;
  typed: string;
}

export function orderIn({ text, message }: Reading): Order {
  const from = OPENING.exec(text)?.[0].length ?? 0;
  const to = Math.max(from, CLOSING.exec(text)?.index ?? text.length);
  return { text: text.slice(from, to), typed: message.slice(from, to) };
}

/** What the first fitting form captures, as typed. */
export function partsOf({ text, typed }: Order, forms: RegExp[]): string[] | undefined {
  const match = forms.map((form) => new RegExp(form.source, 'ds').exec(text)).find(Boolean);
  return match?.indices?.slice(1).map((span) => (span ? typed.slice(...span).trim() : ''));
}
