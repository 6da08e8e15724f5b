import { networkInterfaces } from 'node:os';
import { gatewayUrl, listensEverywhere, type Settings } from '../settings.js';

/** Home networks use the first, and containers and tunnels mostly the others. */
const LIKELIEST_FIRST = [/^192\.168\./, /^10\./, /^(?!169\.254\.)/];

/** Where a phone reaches this machine: as set, or else its address on the local network, if the gateway listens there. */
export function publicUrl(
  { PUBLIC_URL, HOST }: Pick<Settings, 'PUBLIC_URL' | 'HOST'>,
  port: number,
  interfaces = networkInterfaces,
): string | undefined {
  if (PUBLIC_URL || !listensEverywhere(HOST)) return PUBLIC_URL;
  const addresses = Object.values(interfaces())
    .flatMap((all) => all ?? [])
    .flatMap(({ family, internal, address }) => (family === 'IPv4' && !internal ? [address] : []));
  const [likeliest] = LIKELIEST_FIRST.flatMap((range) => addresses.filter((address) => range.test(address)));
  return likeliest && gatewayUrl(likeliest, port);
}
