import currencyOf from 'country-to-currency';
import { gatewaySettings } from '../settings.js';
import { defaultProfile } from './default-profile.js';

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
  expect(Object.values(defaultProfile({}, {}, { timeZone, locale })).join(' ')).toBe(expected);
});

it.each([
  [{ timeZone: 'Asia/Kolkata' }, {}, 'Asia/Kolkata en-US INR'],
  [{ locale: 'zh-CN' }, {}, 'UTC zh-CN CNY'],
  [{}, { DEFAULT_TIME_ZONE: 'Asia/Shanghai', DEFAULT_LOCALE: 'zh-CN' }, 'Asia/Shanghai zh-CN CNY'],
  [{ timeZone: 'Asia/Tokyo' }, { DEFAULT_TIME_ZONE: 'Europe/Oslo', DEFAULT_CURRENCY: 'EUR' }, 'Asia/Tokyo en-US EUR'],
  [{ currency: 'GBP' }, { DEFAULT_CURRENCY: 'EUR' }, 'UTC en-US GBP'],
])('a user with %j under the settings %j gets %s', (given, settings, expected) => {
  const profile = defaultProfile(given, settings, { timeZone: 'UTC', locale: 'en-US' });
  expect(Object.values(profile).join(' ')).toBe(expected);
});

it('gives only currencies that the gateway takes, in any country', () => {
  const stores = { MONGO_URL: 'mongodb://mongo', REDIS_URL: 'redis://redis' };
  const isTaken = (DEFAULT_CURRENCY: string) => gatewaySettings.safeParse({ ...stores, DEFAULT_CURRENCY }).success;
  expect(Object.values(currencyOf).filter((code) => !isTaken(code))).toEqual([]);
});
