import currencyOf from 'country-to-currency';
import { isCurrency } from '#ledger/money';
import { machineProfile } from './machine-profile.js';

it.each([
  ['Asia/Shanghai', 'zh-CN', 'Asia/Shanghai zh-CN CNY'],
  ['Asia/Shanghai', 'en-US', 'Asia/Shanghai en-US CNY'],
  ['Europe/Berlin', 'en-GB', 'Europe/Berlin en-GB EUR'],
  ['America/Toronto', 'zh-CN', 'America/Toronto zh-CN CAD'],
  ['Africa/Harare', 'en-US', 'Africa/Harare en-US ZWG'],
  ['UTC', 'zh', 'UTC zh CNY'],
  ['UTC', 'en-US-u-va-posix', 'UTC en-US USD'],
  ['Etc/Unknown', 'und', 'UTC en-US USD'],
  [undefined, 'en-150', 'UTC en-150 USD'],
])('a machine in %s that speaks %s gives %s', (timeZone, locale, expected) => {
  expect(Object.values(machineProfile({ timeZone, locale })).join(' ')).toBe(expected);
});

it('gives only currencies that the gateway and the ledger take, in any country', () => {
  expect(Object.values(currencyOf).filter((code) => !isCurrency(code))).toEqual([]);
});
