import { ToolError } from 'tallyline/toolkit';

/** Where the payment service and the carrier are. */
export const SERVICES_URL = Symbol('services URL');
export const TIMEOUT_MS = 5000;

/** Only a 402 proves that a service did nothing. After any other failure it may have. */
export async function post(url: string, body: object, signal: AbortSignal, headers = {}): Promise<void> {
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
    signal,
  });
  const answer = await response.text();
  if (response.status === 402) throw new ToolError('refused', answer);
  if (!response.ok) throw new Error(`The service answered ${response.status}.`);
}
