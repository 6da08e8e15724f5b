import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { MAX_PDF_PAGES } from '../limits.js';
import { above, pdf, table } from '../testing/pdf.js';
import { inShort, read, refusal } from '../testing/read.js';

const cells = (text: string) =>
  text
    .trim()
    .split(/\n */)
    .map((row) => row.replaceAll('~', '\n').split('|'));
/** "60lr" is a column 60 wide, with its heading on the left and its cells on the right. */
const ALIGN = { l: 'left', c: 'centre', r: 'right' };
const columns = (text: string) => text.split(' ').map((one) => [parseInt(one), ALIGN[one.at(-2)], ALIGN[one.at(-1)]]);
const sheet = (widths: string, rows: string, more = {}) =>
  table({ columns: columns(widths), rows: cells(rows), ...more });
const summary = async (file: Buffer, options = {}) => {
  const { rows, unproven } = await read(file, options);
  return [...rows.map((row) => `${row.date} ${inShort(row)} ${row.title}`), ...(unproven ? [unproven.en] : [])];
};

const CMB_WIDTHS = '70ll 50ll 90lr 90lr 90ll 110ll';
const CMB_HEADINGS =
  '记账日期~Date|货币~Currency|交易金额~Transaction~Amount|联机余额~Balance|交易摘要~Transaction Type|对手信息~Counter Party';
const cmb = (last = '2026-03-05|CNY|5,000.00|5,969.00|代发工资|某公司') => [
  [
    ...above('招商银行交易流水', '2026-03-01 -- 2026-03-31', '户 名：示例', '账号：6214000000001024'),
    ...sheet(
      CMB_WIDTHS,
      `${CMB_HEADINGS}
      2026-03-02|CNY|-22.00|978.00|快捷支付|江城市某某区巷口~大药房
      2026-03-03|CNY|-9.00|969.00|快捷支付|早点摊`,
      { vertical: 'middle' },
    ),
    { text: '1/2', x: 280, y: 860 },
  ],
  [
    ...sheet(CMB_WIDTHS, `${CMB_HEADINGS}\n${last}`, { vertical: 'middle' }),
    { text: '温馨提示：可扫码验真。', x: 23, y: 180 },
  ],
];
const CMB_ROWS = [
  '2026-03-02 expense 22 1024 江城市某某区巷口大药房',
  '2026-03-03 expense 9 1024 早点摊',
  '2026-03-05 income 5000 1024 某公司',
];

describe("a bank's layout", () => {
  it('招商: two languages, repeated headings and page numbers', async () => {
    expect(await summary(pdf(cmb()))).toEqual(CMB_ROWS);
    expect(await read(pdf(cmb()))).toMatchObject({
      layout: { zh: '招商银行储蓄卡' },
      checks: [
        {
          account: { number: '6214000000001024', holder: '示例' },
          closing: { date: '2026-03-31', amountMinor: 596900 },
        },
      ],
    });
  });

  it('工商: centred cells, with the time under the day', async () => {
    const rows = sheet(
      '56cc 90cc 30cc 34cc 36cc 30cc 40cc 30cc 70cc 60cc 70cc 70cc 50cc',
      `交易日期|账号|储种|序号|币种|钞汇|摘要|地区|收入/支出金额|余额|对方户名|对方账号|渠道
      2026-03-02~10:11:12|0200000000000000077|活期|00000|人民币|钞|消费|0200|-18.00|982.00|巷口包子~铺|2431****0133|快捷支付
      2026-03-21~01:00:01|0200000000000000077|活期|00000|人民币|钞|利息|0200|+0.50|982.50|（空）|（空）|批量业务`,
      { vertical: 'middle' },
    );
    expect(await summary(pdf([[...above('卡号 6200000000000001024'), ...rows]]))).toEqual([
      '2026-03-02 expense 18 1024 巷口包子铺',
      '2026-03-21 income 0.5 1024 利息',
    ]);
  });

  it.each([
    [
      '建设',
      '30cc 60cl 56cc 60cr 60cr 90cl 100cl',
      `序号|摘要|交易日期|交易金额|账户余额|交易地点/附言|对方账号与户名
      1|消费|20260302|-18.00|982.00|包子铺|Z***0010/包子~铺
      2|消费|20260303|-6.00|976.00|茶馆|Z***0010/茶馆`,
    ],
    [
      '中国',
      '56cc 50cc 36cc 50cc 50cc 60cc 50cc 50cc 50cc 60cc 70cc 60cc',
      `记账日期|记账时间|币别|金额|余额|交易名称|渠道|网点名称|附言|对方账户名|对方卡号/账号|对方开户行
      2026-03-02|12:10:11|人民币|-18.00|982.00|网上快捷~支付|银企对接|-----|-----|包子铺|Z2000010N|-----
      2026-03-03|09:10:11|人民币|-6.00|976.00|网上快捷~支付|银企对接|-----|-----|茶馆|Z2000010N|-----`,
    ],
    [
      '农业',
      '50ll 50ll 50ll 50ll 50ll 70ll 60ll 50ll 60ll',
      `交易日期|交易时间|交易摘要|交易金额|本次余额|对手信息|日志号|交易渠道|交易附言
      20260302|081502|财付通|-18.00|982.00|包子铺|1234567890|电子商务|
      20260303||财付通|-6.00|976.00|茶馆|1234567891|电子商务|`,
    ],
    [
      '交通',
      '36cc 56cc 56cc 60cc 44cc 56cr 56cr 80cc 80cc 66cc 50cc',
      `序号~Serial|交易日期~Trans Date|交易时间~Trans Time|交易类型~Trading Type|借贷状态~Dc Flg|交易金额~Trans Amt|余额~Balance|对方账号~Payment Receipt|对方户名~Payment Receipt|交易地点~Trading Place|摘要~Abstract
      1|2026-03-02|10:00:01|网上支付|D|18.00|982.00|123456789012345~123|包子铺|网上银行|
      2|2026-03-03|10:00:02|网上支付|D|6.00|976.00|123456789012346|茶馆|网上银行|`,
    ],
  ])('%s', async (bank, widths, rows) => {
    const file = pdf([[...above('卡号/账号:6200000000001024'), ...sheet(widths, rows, { vertical: 'middle' })]]);
    expect(await summary(file)).toEqual(['2026-03-02 expense 18 1024 包子铺', '2026-03-03 expense 6 1024 茶馆']);
    expect((await read(file)).layout.zh).toContain(bank);
  });

  it("Chase's card: days with no year across New Year, proven by its summary", async () => {
    const notes = above(
      'Account Number: XXXX XXXX XXXX 6688',
      'Previous Balance $80.00',
      'New Balance $42.50',
      'Opening/Closing Date 12/06/25 - 01/05/26',
    );
    const rows = sheet(
      '70ll 250ll 70rr',
      `Date of~Transaction|~Merchant Name or Transaction Description|~$ Amount
      PAYMENTS AND OTHER CREDITS
      12/08|AUTOMATIC PAYMENT - THANK YOU|-80.00
      PURCHASE
      12/11|CORNER BAKERY|12.50
      01/02|NORTH BOOKS~LISBON|30.00
      |Total fees charged in 2026|$0.00`,
    );
    expect(await summary(pdf([[...notes, ...rows]]))).toEqual([
      '2025-12-08 transfer 80 6688 < AUTOMATIC PAYMENT - THANK YOU',
      '2025-12-11 expense 12.5 6688 CORNER BAKERY',
      '2026-01-02 expense 30 6688 NORTH BOOKS LISBON',
    ]);
    expect((await read(pdf([[...notes, ...rows]]))).checks).toMatchObject([{ closing: { amountMinor: -4250 } }]);
  });

  it("HSBC UK: a day and a balance once a day, and the amount on a row's last line", async () => {
    const rows = sheet(
      '60ll 200ll 70rr 70rr 70rr',
      `Date|Payment type and details|Paid out|Paid in|Balance
      28 Feb 26|BALANCE BROUGHT FORWARD|||100.00
      02 Mar 26|VIS BAKERY~LEEDS|~4.00||
      |DD WATER|20.00||76.00
      03 Mar 26|CR NORTH WORKS~PAY||~900.00|~976.00
      |BALANCE CARRIED FORWARD|||976.00`,
      { padding: 0 },
    );
    expect(await summary(pdf([rows]))).toEqual([
      '2026-03-02 expense 4 VIS BAKERY LEEDS',
      '2026-03-02 expense 20 DD WATER',
      '2026-03-03 income 900 CR NORTH WORKS PAY',
    ]);
  });

  it('ING Germany: the value day under the booking day, and decimal commas', async () => {
    const rows = sheet(
      '70ll 250ll 80rr',
      `Buchung~Valuta|Buchung / Verwendungszweck|Betrag (EUR)
      02.03.2026~01.03.2026|Lastschrift Markt~Einkauf|-20,00
      13.03.2026~13.03.2026|Gehalt Werk|1.100,00
      |Neuer Saldo|2.080,00`,
    );
    expect(await summary(pdf([[...above('Alter Saldo 1.000,00 Euro'), ...rows]]))).toEqual([
      '2026-03-02 expense 20 Lastschrift Markt Einkauf',
      '2026-03-13 income 1100 Gehalt Werk',
    ]);
  });
});

it('reads any alignment, with headings on the first page only and empty debits or credits', async () => {
  const payment = fc.record({
    minor: fc.integer({ min: -90_000, max: 90_000 }).filter(Boolean),
    lines: fc.integer({ min: 1, max: 3 }),
  });
  const align = fc.constantFrom('ll', 'lr', 'cr', 'rr', 'cc');
  await fc.assert(
    fc.asyncProperty(
      fc.array(payment, { minLength: 4, maxLength: 8 }),
      align,
      fc.constantFrom('top', 'middle', 'bottom'),
      async (payments, aligned, vertical) => {
        let balance = 1_000_000;
        const words = (lines: number, at: number) =>
          ['Shop', 'Lane', 'Town'].slice(0, lines).map((word) => word + 'abcdefgh'[at]);
        const rows = payments.map(({ minor, lines }, at) => {
          const amount = (Math.abs(minor) / 100).toFixed(2);
          return `Mar ${10 + at}|${words(lines, at).join('~')}|${minor < 0 ? `${amount}|` : `|${amount}`}|${((balance += minor) / 100).toFixed(2)}`;
        });
        const widths = `60ll 150ll 100${aligned} 100${aligned} 100${aligned}`;
        const bill = await read(
          pdf([
            [
              ...above('March 1, 2026 through March 31, 2026'),
              ...sheet(widths, ['Date|Description|Debit|Credit|Balance', ...rows.slice(0, 2)].join('\n'), { vertical }),
            ],
            sheet(widths, rows.slice(2).join('\n'), { vertical, hasHeadings: false }),
          ]),
        );
        expect(bill.unproven).toBeUndefined();
        expect(
          bill.rows.map((row) => [row.date, row.title, row.isIncoming ? row.amountMinor : -row.amountMinor]),
        ).toEqual(payments.map(({ minor, lines }, at) => [`2026-03-${10 + at}`, words(lines, at).join(' '), minor]));
      },
    ),
    { seed: 7, numRuns: 60 },
  );
});

it('ignores watermarks and stamps, and reads a page that is drawn sideways', async () => {
  const marks = [
    { text: '招商银行 2026-04-01 12.00', x: 150, y: 200, degrees: 30 },
    { text: '仅供参考', x: 330, y: 165, size: 30 },
    { text: '8888.00', x: 150, y: 159, colour: '0.85 0.85 0.85' },
    { text: '业务专用章', x: 430, y: 171, colour: '1 0 0' },
  ];
  expect(
    await summary(
      pdf(
        cmb().map((page) => [...page, ...marks]),
        { isSideways: true },
      ),
    ),
  ).toEqual(CMB_ROWS);
});

describe('needs a look', () => {
  const plain = (more = '') =>
    pdf([sheet('70ll 150ll 70rr', `Date|Description|Amount\n2026-03-02|Cafe|-4.00\n2026-03-03|Cafe|-5.00${more}`)]);

  it.each([
    ['a row is missing', pdf(cmb('2026-03-05|CNY|5,000.00|5,900.00|代发工资|某公司')), 'disagree'],
    ['a page is a picture', pdf([...cmb(), []]), 'Page 3'],
    ['nothing can be checked', plain(), 'no running balance'],
  ])('where %s', async (_what, file, reason) => {
    expect((await read(file)).unproven.en).toContain(reason);
  });

  it('unless a total proves it', async () => {
    expect(await summary(plain('\n|Total|-9.00'))).toEqual(['2026-03-02 expense 4 Cafe', '2026-03-03 expense 5 Cafe']);
  });
});

it.each([
  ['a scan', pdf([[]]), 'is a scan'],
  ['a letter', pdf([above('Dear customer')]), 'No table'],
  ['a damaged one', Buffer.from('%PDF-1.7'), 'damaged'],
  ['too many pages', pdf(Array.from({ length: MAX_PDF_PAGES + 1 }, () => [])), 'more than 1000 pages'],
])('refuses %s', async (_what, file, reason) => {
  expect((await refusal(file)).message).toContain(reason);
});

it('reads one in a ZIP', async () => {
  expect(await summary(Buffer.from(zipSync({ 'a.pdf': pdf(cmb()) })))).toEqual(CMB_ROWS);
});

it("asks for the password of a browser's print, and then reads its embedded font", async () => {
  const file = readFileSync(`${__dirname}/../testing/files/locked.pdf`);
  expect(await refusal(file)).toMatchObject({
    argument: 'password',
    message: expect.stringContaining('has a password'),
  });
  expect(await refusal(file, { password: '1' })).toMatchObject({ argument: 'password' });
  const { rows, unproven } = await read(file, { password: '204816' });
  expect([rows.length, unproven]).toEqual([40, undefined]);
  // One of the long names is cut by the page break.
  expect(new Set(rows.map(({ title }) => title))).toEqual(
    new Set(['早点摊', '江城市某某区巷口大药房有限责任公司第二分店']),
  );
});
