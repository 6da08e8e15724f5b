import { type Args, inLanguage } from '#contracts';

export const MAX_CHANGES_UNASKED = 3;

export const DOUBT_CODES = [
  'unsupported_amount',
  'other_number',
  'picture',
  'repeat',
  'only_asked',
  'many_changes',
  'other_reading',
] as const;

/** Why a call is put to the user. */
export interface Doubt {
  code: (typeof DOUBT_CODES)[number];
  /** One sentence in the user's language. */
  reason: string;
}

/** `advice` is what the model is told first, where it could mend the call. */
export interface Finding {
  code: Doubt['code'];
  words: [chinese: string, english: string];
  advice?: string;
}

const OR_AGAIN = 'If the call is right as it is, send it again, and the user will be asked to confirm it.';

export const FINDINGS = {
  unsupportedAmount: (amount: number, stated: string[]): Finding => ({
    code: 'unsupported_amount',
    words: [`对话里没有找到 ${amount} 这个数。`, `I could not find ${amount} in our conversation.`],
    advice: `Not run: ${amount} is nowhere in the conversation. ${
      stated.length > 0
        ? `The message gives: ${stated.join(', ')}. Send the call with the right number.`
        : 'Ask the user for the number.'
    } ${OR_AGAIN}`,
  }),
  otherNumber: (amount: number, word: string, stated: string[]): Finding => ({
    code: 'other_number',
    words: [
      `消息里的 ${amount} 跟在“${word}”后面，可能不是这里要的数。`,
      `In your message ${amount} follows "${word}", so it may not be the number that is meant here.`,
    ],
    advice: `Not run: in the message ${amount} follows "${word}", so it is not a number for this tool. ${
      stated.length > 0 ? `Its other numbers are: ${stated.join(', ')}. ` : ''
    }${OR_AGAIN}`,
  }),
  otherReading: (other: Args): Finding => ({
    code: 'other_reading',
    words: ['这条消息还有另一种读法，请核对。', 'Your message can also be read another way, so please check this.'],
    // The usual offer to send the same call again is left out, since a small model always takes it.
    advice: `Not run: a second reader of the message has ${JSON.stringify(other)}. If that is right, send the call with those values.`,
  }),
  picture: {
    code: 'picture',
    words: [
      '消息带有图片，从图片读出的内容可能有误。',
      'Your message has a picture, and what is read from one may be wrong.',
    ],
  },
  repeat: {
    code: 'repeat',
    words: ['之前的消息已经提交过一次同样的操作。', 'An earlier message has already asked for the same.'],
    advice:
      'Not run: an earlier message already made this call, and the user may only be talking about it. Answer from the earlier result.',
  },
  repeatInRun: {
    code: 'repeat',
    words: ['这条消息已经做过一次同样的操作。', 'The same has already been done once for this message.'],
    advice: `Not run: an earlier call for this message already did this, and the message speaks of only one. ${OR_AGAIN}`,
  },
  onlyAsked: {
    code: 'only_asked',
    words: ['你的消息看起来只是在提问。', 'Your message seems only to ask a question.'],
  },
  manyChanges: {
    code: 'many_changes',
    words: [
      `这条消息会改动超过 ${MAX_CHANGES_UNASKED} 项已有的内容。`,
      `This message would change more than ${MAX_CHANGES_UNASKED} things that exist.`,
    ],
  },
} satisfies Record<string, Finding | ((...details: never[]) => Finding)>;

export const doubtOf = ({ code, words }: Finding, locale: string): Doubt => ({
  code,
  reason: inLanguage(locale, ...words),
});
