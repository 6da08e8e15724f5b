import { DEFAULT_PORT, gatewayUrl, readCliSettings } from '../settings.js';
import { findRunningStack } from '../start/running-stack.js';
import { GatewayClient } from './gateway-client.js';

const CREDENTIALS = {
  admin: { setting: 'ADMIN_TOKEN', secret: 'adminToken' },
  user: { setting: 'TALLYLINE_API_KEY', secret: 'apiKey' },
} as const;

type Role = keyof typeof CREDENTIALS;

export const connectionHelp = (role: Role): string => `
It talks to the "tallyline start" that is running on DATA_DIR.
For any other gateway, set TALLYLINE_URL and ${CREDENTIALS[role].setting}.`;

/** Secrets from the data folder go only to the gateway that is running on that folder. */
export async function connect(role: Role): Promise<GatewayClient> {
  const settings = readCliSettings();
  const { setting, secret } = CREDENTIALS[role];
  const local = await findRunningStack(settings);
  const url =
    settings.TALLYLINE_URL?.replace(/\/+$/, '') ??
    local?.url ??
    gatewayUrl(settings.HOST, settings.PORT ?? DEFAULT_PORT);
  const token = settings[setting] ?? (url === local?.url ? local[secret] : undefined);
  if (token) return new GatewayClient(url, token);
  if (local || settings.TALLYLINE_URL) throw new Error(`Set ${setting} for the gateway at ${url}.`);
  throw new Error(
    `Nothing is running on ${settings.DATA_DIR}. Run "tallyline start", or set TALLYLINE_URL and ${setting}.`,
  );
}
