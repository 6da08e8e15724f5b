import { yesOrNoIn } from './yes-or-no.js';

const each = (list: string) => test.each(list.split(/\s*\|\s*/));

each(`确认。|確認|同意|是的|好的，谢谢|对|对对对|行|嗯嗯|可以|没错|记上|好吧|ＯＫ！|y|Yes please|please|sure|yeah|Do it|
  yes, go ahead|"yes"|'ok'|That’s right|👍`)('%s is a yes', (message) => expect(yesOrNoIn(message)).toBe(true));

each(`不|不是|不对|不行|不可以|不用了|不同意|算了|取消|别记|No, thanks|n|nope|cancel|decline|don't do it`)(
  '%s is a no',
  (message) => expect(yesOrNoIn(message)).toBe(false),
);

each(`yes?|好？|对吧|是吗|行不行|好不好|不，可以|好，再记一笔|yes, but don't|ok no|no problem|not sure|sure 35|thanks|noy|
  nokay|。|${'好'.repeat(41)}`)('%s is neither', (message) => expect(yesOrNoIn(message)).toBeNull());
