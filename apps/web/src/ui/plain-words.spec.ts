import { en } from '../words/en';
import { zh } from '../words/zh';
import { inPlainWords } from './plain-words';

test.each([
  ['minAmount must not be above maxAmount.', '“At least” must not be above “At most”.'],
  ['amount: USD has at most 2 decimals.', 'USD has at most 2 decimals.'],
  ['splits.1.accountAmount must be above zero.', '“On the account” must be above zero.'],
  ['There is no account "toAccount (book)" (splits.0.account).', 'There is no account "toAccount (book)".'],
  [
    'You have no book "65ab01cd65ab01cd65ab01cd" (book). You have: iPhone (old).',
    'You have no book. You have: iPhone (old).',
  ],
  ['There is no account "招行". Add a new account first.', 'There is no account "招行". Add a new account first.'],
])('%s', (refusal, plain) => expect(inPlainWords(refusal, en.errors.arguments)).toBe(plain));

test.each([
  ['minAmount 不能大于 maxAmount。', '“最少”不能大于“最多”。'],
  ['account 和 toAccount 是同一个账户。', '“账户”和“转入”是同一个账户。'],
  ['没有“Visa card”（account）这个账户。', '没有“Visa card”这个账户。'],
])('%s', (refusal, plain) => expect(inPlainWords(refusal, zh.errors.arguments)).toBe(plain));

test('each argument has a label in both languages', () =>
  expect(Object.keys(zh.errors.arguments)).toEqual(Object.keys(en.errors.arguments)));
