import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import mongoose, { type mongo } from 'mongoose';
import { ROOT } from '../support/environment.js';

const { EJSON } = mongoose.mongo.BSON;

export const dumpFile = (format: number): string => join(ROOT, `test/upgrade/format-${format}.jsonl`);
export const DUMPED_USER = 'dumped-user';
export const DUMPED_CONTEXT = {
  locale: 'zh-CN',
  timeZone: 'Asia/Shanghai',
  currency: 'CNY',
  now: '2026-03-31T04:00:00Z',
};

const bank = (...rows: string[]): string => ['Date,Description,Amount', ...rows].join('\n');
const ofx = (id: string): string =>
  `OFXHEADER:100\n\n<OFX><STMTRS><CURDEF>CNY<BANKACCTFROM><ACCTID>11117777</BANKACCTFROM><BANKTRANLIST><STMTTRN><TRNTYPE>DEBIT<DTPOSTED>20260310<TRNAMT>-7.00<FITID>${id}<NAME>Toll</STMTTRN></BANKTRANLIST></STMTRS></OFX>`;

/** The bills in format 2's dump, with their arguments. That release counted a taxi, the rent, a saving and a toll twice. */
export const DUMPED_BILLS = [
  {
    content: `交易时间,交易类型,交易对方,商品,收/支,金额(元),支付方式,当前状态,交易单号,商户单号,备注
2026-03-02 12:10:31,商户消费,巷口面馆,牛肉面,支出,¥35.00,江城银行(1024),支付成功,41,m1,/
2026-03-03 15:00:02,商户消费,小周造型,/,支出,¥60.00,零钱,支付成功,42,m2,/
2026-03-04 18:00:03,商户消费,滴滴出行,快车,支出,¥22.00,江城银行(1024),支付成功,43,m3,/`,
    onMatch: 'merge',
  },
  {
    content: bank(
      '2026-03-02,财付通,-35.00',
      '2026-03-07,财付通,-22.00',
      '2026-03-16,青松物业,-800.00',
      '2026-03-20,汇出,-500.00',
      '2026-03-21T18:30:00Z,Kiosk,-3.00',
    ),
    ...{ account: '工资卡', positiveIs: 'income' },
  },
  { content: bank('2026-03-21,入账,500.00'), account: '存钱卡', positiveIs: 'income' },
  { content: ofx('a1') },
  { content: ofx('b1') },
];

/** One line of the dump: a stored document, or what the release answered. */
export type Line =
  { collection: string; document: any } | { step: 'read' | 'preview' | 'write'; tool: string; args: any; result: any };

export const lineOf = (line: Line): string => EJSON.stringify(line, { relaxed: true });

export function readDump(userId = DUMPED_USER, format = 1) {
  const text = readFileSync(dumpFile(format), 'utf8').replaceAll(DUMPED_USER, userId);
  const lines: any[] = text
    .trim()
    .split('\n')
    .map((line) => EJSON.parse(line));
  return { documents: lines.filter((line) => line.collection), answers: lines.filter((line) => line.step) };
}

export async function load(documents: { collection: string; document: any }[], database: mongo.Db): Promise<void> {
  for (const { collection, document } of documents) {
    await database.collection(collection).replaceOne({ _id: document._id }, document, { upsert: true });
  }
}
