import { publicUrl } from './public-url.js';

const having =
  (...addresses: string[]) =>
  (): any => ({ all: addresses.map((address) => ({ address, family: 'IPv4', internal: address === '127.0.0.1' })) });
const laptop = having('127.0.0.1', '172.17.0.1', '192.168.1.20');

test.each([
  [{ HOST: '127.0.0.1' }, laptop, undefined],
  [{ HOST: '0.0.0.0' }, laptop, 'http://192.168.1.20:3000'],
  [{ HOST: '0.0.0.0' }, having('127.0.0.1', '169.254.3.4'), undefined],
  [{ HOST: '0.0.0.0', PUBLIC_URL: 'https://home.example' }, laptop, 'https://home.example'],
])('the address for a phone with %j', (settings, interfaces, expected) => {
  expect(publicUrl(settings, 3000, interfaces)).toBe(expected);
});
