import { Controller, type OnModuleInit, Post, UseGuards } from '@nestjs/common';
import { Account } from '../auth/account.entity.js';
import { LoggedIn, LoginGuard } from '../auth/login.guard.js';
import { setting } from '../setting.js';

async function admin<Answer>(method: string, path: string, body?: object): Promise<Answer> {
  const headers = { authorization: `Bearer ${setting('TALLYLINE_ADMIN_TOKEN')}`, 'content-type': 'application/json' };
  const response = await fetch(`${setting('TALLYLINE_URL')}/v1${path}`, {
    method,
    headers,
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`Tallyline answered ${response.status}: ${await response.text()}`);
  return (await response.json()) as Answer;
}

@Controller('api/assistant-token')
export class TokenController implements OnModuleInit {
  async onModuleInit(): Promise<void> {
    await admin('PUT', '/agents/shop', { instructions: "Help the shop's staff with orders.", tools: ['shop'] });
  }

  /** A short-lived token that can only chat with the shop's agent, as this account. */
  @Post()
  @UseGuards(LoginGuard)
  async mint(@LoggedIn() { login, tenant, role }: Account): Promise<{ token: string; url: string }> {
    const identity = { externalId: login, tenant };
    const find = async (): Promise<{ id: string } | undefined> =>
      (await admin<{ users: { id: string }[] }>('GET', `/users?${new URLSearchParams(identity)}`)).users[0];
    // Two first requests may both try to make the user. The one that loses finds the other's.
    if (!(await find())) await admin('POST', '/users', { ...identity, name: login }).catch(console.warn);
    const { id } = (await find())!;
    await admin('PATCH', `/users/${id}`, { roles: [role] });
    const { token } = await admin<{ token: string }>('POST', `/users/${id}/tokens`, { agent: 'shop' });
    return { token, url: process.env.TALLYLINE_PUBLIC_URL ?? setting('TALLYLINE_URL') };
  }
}
