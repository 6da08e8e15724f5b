import { amountsIn, markOf, type Reading } from '#language';
import { amountsOf, checksOf, readingFor } from '../evidence.js';
import { adviseOrAsk, ALLOW, type Finding, type Guardrail, OR_SEND_AGAIN } from '../guardrail.js';

const MAX_AMOUNTS_TOLD = 20;

/** Every number in `checks.amounts` must come from the conversation, and not follow a word of `checks.notAfter`. */
export const unsupportedAmounts: Guardrail = (call, evidence) => {
  const { notAfter = [] } = checksOf(call) ?? {};
  for (const amount of amountsOf(call)) {
    const support = evidence.supportFor(call.tool).of(amount, notAfter);
    if (support.kind !== 'marked' && support.kind !== 'none') continue;
    const stated = statedAmounts(readingFor(call.tool, evidence), notAfter);
    const [finding, advice] =
      support.kind === 'marked' ? otherNumber(amount, support.by, stated) : nowhere(amount, stated);
    return adviseOrAsk(call, evidence, finding, advice + OR_SEND_AGAIN);
  }
  return ALLOW;
};

function nowhere(amount: number, stated: string): [Finding, advice: string] {
  const next = stated
    ? `The message gives: ${stated}. Send the call with the right number.`
    : 'Ask the user for the number.';
  return [
    {
      code: 'unsupported_amount',
      reason: [`对话里没有找到 ${amount} 这个数。`, `I could not find ${amount} in our conversation.`],
    },
    `Not run: ${amount} is nowhere in the conversation. ${next} `,
  ];
}

function otherNumber(amount: number, word: string, stated: string): [Finding, advice: string] {
  const others = stated && `Its other numbers are: ${stated}. `;
  return [
    {
      code: 'other_number',
      reason: [
        `消息里的 ${amount} 跟在“${word}”后面，可能不是这里要的数。`,
        `In your message ${amount} follows "${word}", so it may not be the number that is meant here.`,
      ],
    },
    `Not run: in the message ${amount} follows "${word}", so it is not a number for this tool. ${others}`,
  ];
}

/** As in "一百二 = 120, 35". */
function statedAmounts(reading: Reading, notAfter: string[]): string {
  return amountsIn(reading)
    .filter((amount) => !Number.isNaN(amount.value) && !markOf(reading, amount, notAfter))
    .slice(0, MAX_AMOUNTS_TOLD)
    .map(({ from, to, value }) => [...new Set([reading.message.slice(from, to), String(value)])].join(' = '))
    .join(', ');
}
