const HEADER = '交易时间,交易类型,交易对方,商品,收/支,金额(元),支付方式,当前状态,交易单号,商户单号,备注';
const GOODS = ['午餐', '咖啡', '乘车', '日用品', '电影票'];
const START_MS = Date.UTC(2016, 0, 1);
const GAP_MS = 3_001_000;

/** A made-up WeChat Pay bill: purchases from 2,000 merchants, about 30 a day. */
export function longBill(rowCount: number): { csv: string; spent: number } {
  const lines = [HEADER];
  let spentMinor = 0;
  for (let at = 0; at < rowCount; at++) {
    const time = new Date(START_MS + at * GAP_MS).toISOString().slice(0, 19).replace('T', ' ');
    const minor = 100 + ((at * 7919) % 20_000);
    const id = `42${String(at).padStart(25, '0')}1`;
    spentMinor += minor;
    lines.push(
      `${time},商户消费,商户${at % 2000},${GOODS[at % 5]},支出,¥${(minor / 100).toFixed(2)},零钱,支付成功,${id}\t,m${at}\t,/`,
    );
  }
  return { csv: lines.join('\n'), spent: spentMinor / 100 };
}
