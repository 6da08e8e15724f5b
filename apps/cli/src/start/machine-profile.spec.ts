import { machineProfile } from './machine-profile.js';

it.each([
  ['Asia/Shanghai', 'zh-CN', 'Asia/Shanghai zh-CN CNY'],
  ['Asia/Shanghai', 'en-US', 'Asia/Shanghai en-US CNY'],
  ['Europe/Berlin', 'en-GB', 'Europe/Berlin en-GB EUR'],
  ['America/Toronto', 'zh-CN', 'America/Toronto zh-CN CAD'],
  ['UTC', 'zh', 'UTC zh CNY'],
  ['UTC', 'en-US-u-va-posix', 'UTC en-US USD'],
  ['Etc/Unknown', 'und', 'UTC en-US USD'],
  [undefined, 'en-150', 'UTC en-150 USD'],
])('a machine in %s that speaks %s gives %s', (timeZone, locale, expected) => {
  expect(Object.values(machineProfile({ timeZone, locale })).join(' ')).toBe(expected);
});
