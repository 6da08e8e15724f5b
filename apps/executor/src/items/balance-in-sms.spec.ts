import fc from 'fast-check';
import { balanceInSms } from './balance-in-sms.js';

it.each([
  ['【招商银行】您账户6688于3月15日09:31消费35.00元，余额8,000.50元', { amount: '8000.50', time: '09:31' }],
  ['您尾号3021卡15日9时05分支出20元，可用余额为人民币１２３.４０元。', { amount: '123.40', time: '09:05' }],
  ['Card ending 1234: $5.00 at Cafe, 1:02 PM. Your balance is now -$20.10.', { amount: '-20.10', time: '13:02' }],
  ['A/c x1234 debited INR 50. Avl Bal: INR 1,23,456.78', { amount: '123456.78', currency: 'INR', time: '' }],
])('reads %s', (sms, expected) => expect(balanceInSms(sms)).toEqual(expected));

it.each([
  '消费35元，可用额度8000元',
  '转入余额宝100元',
  '消费35元，积分余额1200',
  '消费35元，余额1.2万元',
  '活期余额100元，定期余额2000元',
  'Paid EUR 5. Balance EUR 1.234,56',
  'Paid EUR 5. Balance EUR 12 345.60',
  "Paid CHF 5. Balance CHF 1'234.50",
  'Paid $5. Bal 12/01: $500.00',
  'Paid £5. Balance £120.00 DR',
  'A balance transfer of $200.00 was made',
])('takes no balance from %s', (sms) => expect(balanceInSms(sms)).toBeUndefined());

it('reads any amount, with or without separators', () => {
  const reads = fc.property(fc.integer({ min: -1e11, max: 1e11 }), fc.boolean(), (cents, useGrouping) => {
    const figure = (cents / 100).toLocaleString('en', { minimumFractionDigits: 2, useGrouping });
    expect(balanceInSms(`消费35.00元，余额${figure}元，详询95555`)!.amount).toBe((cents / 100).toFixed(2));
  });
  fc.assert(reads, { seed: 22 });
});
