import type { AccountKind, ItemType } from '#ledger/api';
import { addDays } from '../wording/period.js';

/** A made-up household: what really happened, and what each of its sources shows of it. */
export interface Household {
  currency: string;
  accounts: { name: string; kind: AccountKind; owner?: 'partner' }[];
  /** Each arrives as a whole: one typed entry, or one month's bill. */
  arrivals: Report[][];
  /** In minor units of `currency`. */
  truth: { spent: number; income: number; balances: Record<string, number> };
}

/** What one source says of one payment. */
export interface Report {
  payment: Truth;
  kind: 'typed' | 'sms' | 'statement' | 'wallet';
  /** The account whose bill it is on. */
  bill?: string;
  date: string;
  type: ItemType;
  isIncoming?: boolean;
  amountMinor: number;
  /** What was paid abroad, where `amountMinor` is what the card was charged for it. */
  foreign?: { currency: string; amountMinor: number };
  text: string;
  category?: string;
  account?: string;
  other?: string;
  isByPartner?: boolean;
  hasCoupon?: boolean;
}

export interface Truth {
  amountMinor: number;
  from?: string;
  to?: string;
}

interface Land {
  currency: string;
  abroad: string;
  wallet: string;
  /** How a bank's statement names the wallet. */
  viaWallet(merchant: string): string[];
  /** Whether the wallet's bill names the card that paid. */
  namesCard: boolean;
  /** What the user types, its category, the merchant, and the range of its price. */
  shops: [string, string, string, number, number][];
  rent: [typed: string, booked: string];
  salary: string;
  out: string[];
  in: string[];
}

export const LANDS: Record<string, Land> = {
  Chinese: {
    ...{ currency: 'CNY', abroad: 'JPY', wallet: '微信', namesCard: true },
    viaWallet: (merchant) => [`财付通-${merchant}`, '财付通'],
    shops: [
      ['奶茶', 'food', '喜茶', 1900, 1900],
      ['晚饭', 'food', '阿婆家', 2500, 9000],
      ['地铁', 'transport', '江城地铁', 400, 400],
      ['买药', 'health', '益丰大药房', 1500, 12_000],
      ['洗衣液', 'household', '大润发超市', 2000, 15_000],
      ['鞋', 'shopping', '某某商贸', 19_900, 69_900],
    ],
    ...{ rent: ['房租', '网银 李某'], salary: '工资', out: ['跨行支出', '转账'], in: ['他行转入', '入账'] },
  },
  American: {
    ...{ currency: 'USD', abroad: 'CAD', wallet: 'PayPal', namesCard: false },
    viaWallet: (merchant) => [`PAYPAL *${merchant}`, 'PAYPAL INST XFER'],
    shops: [
      ['coffee', 'food', 'STARBUCKS', 575, 575],
      ['groceries', 'food', 'HILLTOP MKT', 2000, 16_000],
      ['gas', 'transport', 'SHELL OIL', 2000, 6000],
      ['ride', 'transport', 'UBER TRIP', 800, 4000],
      ['headphones', 'shopping', 'AMAZON', 1000, 12_000],
      ['movie', 'entertainment', 'RIALTO 8', 1500, 1500],
    ],
    ...{
      rent: ['Rent', 'ACH OAK PROPERTIES'],
      salary: 'ACME PAYROLL',
      out: ['WEB PMT', 'ONLINE TRANSFER'],
      in: ['DEPOSIT', 'TRANSFER IN'],
    },
  },
  European: {
    ...{ currency: 'EUR', abroad: 'CHF', wallet: 'PayPal', namesCard: false },
    viaWallet: (merchant) => [`PayPal Europe, Ihr Einkauf bei ${merchant}`],
    shops: [
      ['Brötchen', 'food', 'Bäckerei Korn', 320, 320],
      ['Einkauf', 'food', 'REWE', 1000, 9000],
      ['Ticket', 'transport', 'Stadtbahn', 290, 290],
      ['Tanken', 'transport', 'ARAL', 3000, 8000],
      ['Buch', 'education', 'Lesezeichen', 1000, 4000],
      ['Jacke', 'shopping', 'Zalando', 3000, 15_000],
    ],
    ...{
      rent: ['Miete', 'Dauerauftrag Wohnbau'],
      salary: 'Gehalt',
      out: ['SEPA Auftrag'],
      in: ['Gutschrift', 'Eingang'],
    },
  },
};

const DAYS = 90;

export function household(land: Land, seed: number): Household {
  let state = (seed * 2_654_435_761) % 2_147_483_647;
  const random = (): number => (state = (state * 16_807) % 2_147_483_647) / 2_147_483_647;
  const between = (least: number, most: number): number => least + Math.floor(random() * (most - least + 1));
  const pick = <T>(all: T[]): T => all[between(0, all.length - 1)]!;
  const { wallet } = land;
  const accounts: Household['accounts'] = [
    ...['Main', 'Savings'].map((name) => ({ name, kind: 'bank' as const })),
    { name: 'Plastic', kind: 'card' },
    { name: wallet, kind: 'wallet' },
    { name: 'Pocket', kind: 'cash' },
    { name: 'Friend', kind: 'person' },
    { name: 'Theirs', kind: 'bank', owner: 'partner' },
  ];
  const truth = { spent: 0, income: 0, balances: Object.fromEntries(accounts.map(({ name }) => [name, 0])) };
  const reports: Report[] = [];

  /** Makes a payment, and gives the function by which a source reports it. */
  function pay(day: number, type: ItemType, amountMinor: number, from?: string, to?: string) {
    const payment = { amountMinor, from, to };
    if (from) truth.balances[from]! -= amountMinor;
    if (to) truth.balances[to]! += amountMinor;
    if (type === 'income') truth.income += amountMinor;
    else if (type !== 'transfer') truth.spent += type === 'refund' ? -amountMinor : amountMinor;
    const report = (kind: Report['kind'], text: string, more: Partial<Report> = {}, late = 0): unknown =>
      reports.push({
        payment,
        kind,
        text,
        type,
        amountMinor,
        isIncoming: !from,
        date: addDays('2026-01-01', day + late),
        ...more,
      });
    // A bank sees only which way the money went.
    const book = (
      account: string,
      text: string,
      more: Partial<Report> = {},
      late = pick([0, 0, 1, 2, 3, 4]),
    ): unknown => {
      const isIncoming = account === to;
      const seen = type === 'refund' ? type : isIncoming ? 'income' : 'expense';
      return report('statement', text, { bill: account, account, isIncoming, type: seen, ...more }, late);
    };
    return { report, book };
  }

  function shop(day: number): void {
    const [title, category, merchant, least, most] = pick(land.shops);
    const price = least < most && random() < 0.4 ? 100 * between(least / 100, most / 100) : between(least, most);
    const [account, isByWallet] = pick<[string, boolean]>([
      [wallet, true],
      ['Main', true],
      ['Plastic', true],
      ['Plastic', false],
      ['Main', false],
      ['Theirs', false],
      ['Pocket', false],
    ]);
    const isBooked = account !== wallet && account !== 'Pocket';
    const coupon = isByWallet && isBooked && land.namesCard && price > 2000 && random() < 0.1 ? between(50, 300) : 0;
    const foreign =
      !isByWallet && account === 'Plastic' && random() < 0.15
        ? { currency: land.abroad, amountMinor: price + between(7, 900) }
        : undefined;
    const { report, book } = pay(day, 'expense', price - coupon, account);
    if (isByWallet) {
      report('wallet', merchant, {
        bill: wallet,
        account: land.namesCard ? account : wallet,
        amountMinor: price,
        hasCoupon: coupon > 0,
      });
    }
    if (isBooked) book(account, isByWallet ? pick(land.viaWallet(merchant)) : merchant);
    if (isBooked && !isByWallet && !foreign && random() < 0.1) report('sms', merchant, { account, category });
    if (account === 'Pocket' || random() < 0.3) {
      const named = foreign || random() < 0.85 ? (isByWallet && random() < 0.5 ? wallet : account) : undefined;
      // Cash that names no account is in no balance.
      if (!named && account === 'Pocket') truth.balances[account]! += price;
      report('typed', title, { category, account: named, foreign, isByPartner: account === 'Theirs' });
    }
    if (account === 'Plastic' && !isByWallet && random() < 0.1) {
      pay(day + between(2, 12), 'refund', price, undefined, account).book(account, merchant);
    }
  }

  function move(day: number, amountMinor: number, from: string, to: string): void {
    const { report, book } = pay(day, 'transfer', amountMinor, from, to);
    book(from, pick(land.out), {}, 0);
    book(to, pick(land.in), to === 'Plastic' ? { type: 'transfer' } : {});
    if (random() < 0.4) report('typed', 'moved', { account: from, other: to });
  }

  for (let day = 0; day < DAYS; day++) for (let count = between(1, 4); count > 0; count--) shop(day);
  for (let day = 0; day < DAYS; day += 30) {
    const rent = pay(day, 'expense', 150_000, 'Main');
    rent.report('typed', land.rent[0], { category: 'housing', account: 'Main' });
    rent.book('Main', land.rent[1]);
    for (const account of ['Main', 'Theirs'])
      pay(day + 24, 'income', 400_000, undefined, account).book(account, land.salary);
    move(day + 12, between(30_000, 90_000), 'Main', 'Plastic');
    // Now and then it is as much as the rent, and in the same week.
    move(day + 2, pick([50_000, 150_000]), 'Main', 'Savings');
    move(day + 26, 100_000, 'Theirs', 'Main');
    const topUp = pay(day + 5, 'transfer', 20_000, 'Main', wallet);
    topUp.report(
      'wallet',
      'top-up',
      land.namesCard
        ? { bill: wallet, account: 'Main', other: wallet }
        : { bill: wallet, account: wallet, isIncoming: true },
    );
    topUp.book('Main', land.viaWallet('').at(-1)!);
    const loan = pay(day + 9, 'transfer', 100 * between(200, 400), 'Main', 'Friend');
    loan.report('typed', 'lent', { account: 'Main', other: 'Friend' });
    loan.book('Main', 'J Doe');
  }

  const arrivals = new Map<unknown, Report[]>();
  for (const report of reports) {
    const key = report.bill ? report.bill + report.date.slice(0, 7) : report;
    arrivals.set(key, [...(arrivals.get(key) ?? []), report]);
  }
  const shuffled = [...arrivals.values()]
    .map((arrival) => ({ arrival, place: random() }))
    .sort((a, b) => a.place - b.place);
  return { currency: land.currency, accounts, arrivals: shuffled.map(({ arrival }) => arrival), truth };
}

/** Two payments of one amount between the same accounts may stand for each other: the sums come out alike. */
export const areAlike = (a: Truth, b: Truth): boolean =>
  a.amountMinor === b.amountMinor && a.from === b.from && a.to === b.to;
