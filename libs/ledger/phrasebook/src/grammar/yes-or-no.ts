import { fold } from '#language';

const YES =
  /^(?:[是对好]的?[啊呀吧]?|嗯|行|可以|没错|确[认定]|要?记[上吧下]?|yes|yeah|yep|y|sure|ok(?:ay)?|correct|confirm|please|do it|(?:log|record) it|[\s，,。.!])+$/;

export const saysYes = (message: string): boolean => YES.test(fold(message)) && /\p{L}/u.test(message);
export const saysNo = (message: string): boolean =>
  /^(?:不是?的?|不[对用要记]了?|别记|否|算了|取消|no|nope|n|cancel|no thanks)[\s。.!]*$/.test(fold(message));
