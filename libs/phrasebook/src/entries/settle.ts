import { exact, type Reading } from '#grounding';
import { PER_UNIT, type Piece } from './pieces.js';
import { wordingOf } from './title.js';

/** What was really paid for one thing, and the pieces that tell of it. */
export interface Payment {
  value: number;
  pieces: [Piece, ...Piece[]];
}

type Part = 'corrected' | 'denied' | 'paid' | 'listed' | 'discount' | 'included' | 'total' | 'unit' | 'extra' | 'plain';

/** The part that an amount plays, by the words before and after it. The first match counts. */
const PARTS: [part: Part, lead: RegExp, tail?: RegExp][] = [
  ['denied', /(?:不是|\bnot) ?$/],
  [
    'corrected',
    /(?:不对|[哦啊噢呃]不|不是[，, ]是|错了|更正|应该是|\b(?:i meant?|no,? wait|wait,? no|sorry|actually|oops|correction|make that|no,))[^\d]{0,14}$|^[，, ]{0,2}是 ?$/,
  ],
  [
    'listed',
    /(?:原价|标价|吊牌价|本来|原本|\b(?:originally|listed at|list price|down from|reduced from|instead of|regularly)) ?(?:是|was )?$/,
  ],
  [
    'paid',
    /(?:实付|实际|到手|[折券]后|(?:会员|活动|优惠|特|现)价|完折|最后|[砍讲还]价?到|我[出付摊]|我的?那份|\bmy (?:share|half|part)|\bonly paid|\bbut (?:i )?(?:paid|got it for)|\bi paid|\bgot (?:it|them) for|\bended up paying)[^\d，,]{0,6}$/,
    /^(?: after (?:the |a )?(?:discount|coupon)|成交|[买拿]下|入手)/,
  ],
  [
    'discount',
    /(?:优惠|[满立]?减|便宜|省|抵扣?|券|\bsaved|\bdiscount of)了? ?$/,
    /^ ?(?:的?优惠|的?券|off\b|discount|coupon|voucher)/,
  ],
  ['included', /(?:含|包括|其中|\bincl(?:uding|udes|\.)?)[^\d，,]{0,8}$/],
  [
    'total',
    /(?:共|合计|总计|总价|加起来|\b(?:total(?:ling| of| was| is)?|altogether|all in))(?:花了|付了|是|计)?[ :]{0,2}$/,
    /^ (?:in )?(?:total|altogether|all)\b/,
  ],
  [
    'unit',
    /(?:每[^\d，,]{1,2}|单价|人均|\d ?[x×*]|@|\beach(?: was| cost)?) ?$|[，, ]一[个杯瓶份张件盒斤晚人]$/,
    PER_UNIT,
  ],
  ['extra', /(?:外?加上?|\+|\bplus|\bwith)(?: an?)? ?(?:小费|运费|配送费|服务费|打包费)? ?$/],
];

const partOf = ({ lead, tail }: Piece): Part =>
  PARTS.find(([, before, after]) => before.test(lead) || after?.test(tail))?.[0] ?? 'plain';

const AS_ONE = /[记算合]成?一笔$|[记算合][成为作]一笔|一起记|合并|\bas (?:one|a single)\b|\b(?:one|single) entry\b/;
const AFTER_DISCOUNT = /^[，, ]*(?:实付|实际|到手|用?[折券]后|打完折|[砍讲还]价?到|最后|but\b)/;
const SURCHARGE = /小费|运费|配送费|服务费|打包费|\b(?:tip|tax|shipping|delivery|service|fee)\b/;
/** The amount on its own is not what the user paid. */
const NEEDS_ARITHMETIC =
  /(?<![a-z])aa(?![a-z]| ?batter|电池)|平摊|均摊|分摊|各|找[了零回我]|分期|\b(?:split|change back|between us|minus)\b/;
const PERCENT_AFTER = /[\d一二三四五六七八九]折|\d ?%/;

/** Works out what was paid from all the amounts of a message. Null where that is not certain. */
export function settle(reading: Reading, pieces: Piece[]): Payment[] | null {
  const payments: Payment[] = [];
  /** The last payment is only a list price or a unit price, and needs what follows. */
  let open = false;

  for (const piece of pieces) {
    const part = partOf(piece);
    const { value } = piece.amount;
    const last = payments.at(-1);
    const nameless = wordingOf(reading, [piece]) === '';
    const replaceLast = (payment: Payment, newValue: number): void => {
      payment.value = exact(newValue);
      payment.pieces.push(piece);
      open = false;
    };

    if (part === 'denied' || ((part === 'included' || part === 'listed') && last && !open && isBeside(last, piece))) {
      if (!last) return null;
    } else if (part === 'discount') {
      // The discount may or may not have been taken off already, unless the message says what was paid.
      if (last) open ||= !last.pieces.some((other) => partOf(other) === 'paid');
      else if (pieces.length === 1) return null;
    } else if (last && part === 'corrected') {
      if (!nameless) return null;
      replaceLast(last, value);
    } else if (
      last &&
      (open || (part === 'paid' && (nameless || AFTER_DISCOUNT.test(piece.lead)))) &&
      part !== 'unit' &&
      part !== 'listed'
    ) {
      if (part === 'plain' && !nameless) return null;
      replaceLast(last, value);
    } else if (last && part === 'total' && (nameless || isSum(payments, value))) {
      if (!isSum(payments, value)) return null;
    } else if (last && part === 'extra' && SURCHARGE.test(piece.lead + piece.tail)) {
      replaceLast(last, last.value + value);
    } else {
      if (open) return null;
      const count = part === 'unit' ? countFor(reading, piece) : 1;
      open = part === 'listed' || count === undefined;
      payments.push({ value: exact(value * (count ?? 1)), pieces: [piece] });
    }
  }

  const saysPaid = pieces.some((piece) => partOf(piece) === 'paid');
  if (
    open ||
    (!saysPaid && (NEEDS_ARITHMETIC.test(reading.text) || pieces.some(({ tail }) => PERCENT_AFTER.test(tail))))
  )
    return null;
  const [first, ...others] = payments;
  if (!first || !AS_ONE.test(reading.text)) return payments;
  return [{ value: sumOf(payments), pieces: [...first.pieces, ...others.flatMap((payment) => payment.pieces)] }];
}

const sumOf = (payments: Payment[]): number => exact(payments.reduce((sum, { value }) => sum + value, 0));

const isSum = (payments: Payment[], total: number): boolean => sumOf(payments) === total;

/** Nothing but its marker stands between a payment and this amount: "160，原价200". */
const isBeside = (payment: Payment, piece: Piece): boolean =>
  payment.pieces.at(-1)?.to === piece.from && /^[^a-z一-鿿]*(?:含|包括|其中|原价|标价|[a-z])/.test(piece.lead);

/** The one quantity that a unit price goes with. */
function countFor(reading: Reading, piece: Piece): number | undefined {
  const counts = reading.clauses
    .flatMap(({ numbers }) => numbers)
    .filter(({ role, from, to }) => role === 'count' && from >= piece.from && to <= piece.to)
    .filter(({ value, from }) => value !== 1 || (from !== piece.amount.to && from < piece.amount.from - 2));
  return counts.length === 1 ? counts[0]?.value : undefined;
}
