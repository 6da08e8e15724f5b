import { Inject, Injectable } from '@nestjs/common';
import type { Failure, ToolResult } from '#contracts';
import { digest } from '#platform';
import { Catalogue } from '../catalogue/catalogue.js';
import { forbidden, Problem } from '../http/problem.js';
import { callsOf, type Run, RunFollower, RunIntake, Runs } from '../runs/index.js';
import { SETTINGS, type Settings } from '../settings.js';
import { defaultProfile } from '../users/default-profile.js';
import type { User } from '../users/user.schema.js';
import { newKey, Users } from '../users/users.js';
import { keyBitsOf, unknownCode } from './claims.js';
import type { InvitationQuery, InvitationView, SignUp } from './joining.dto.js';

/** Whom a toolset is told of when someone with no key asks about a code. All such share one user's limits. */
const GUEST = 'guest';

/** The calls of one request. With a `key`, each is made once, however often the request comes. */
interface Attempt {
  code: string;
  key?: string;
}

interface Invitation {
  message: string;
  inviter: User;
  acceptWith: string;
  /** Of the run that read it. */
  runId: string;
}

/**
 * Signs up whoever holds an invitation. The invitation is a toolset's: one of its tools reads the code, and another
 * spends it. A user is stored only once that write has succeeded, so one code makes one user.
 */
@Injectable()
export class SignUps {
  constructor(
    private readonly users: Users,
    private readonly catalogue: Catalogue,
    private readonly intake: RunIntake,
    private readonly follower: RunFollower,
    private readonly runs: Runs,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async describe({ code, locale }: InvitationQuery): Promise<InvitationView> {
    const { message, inviter } = await this.read({ code }, locale);
    return { message, locale: inviter.locale };
  }

  /** Gives the new user's key. A repeat goes on from wherever the first request stopped. */
  async signUp(request: SignUp): Promise<string> {
    const { apiKey, stored } = newKey({ name: request.device, device: true }, keyBitsOf(request));
    if (await this.users.findByKey(apiKey)) return apiKey;

    const attempt = { code: request.code, key: digest(stored.hash) };
    const { inviter, acceptWith, runId } = await this.read(attempt, request.locale);
    const { tenant, timeZone, currency, toolsets } = inviter;
    const user: User = {
      // A repeat is given the same run, and so comes to the same user.
      _id: runId,
      name: request.name.trim(),
      locale: request.locale ?? inviter.locale,
      ...{ tenant, timeZone, currency, toolsets },
      roles: [],
      keys: [stored],
      createdAt: new Date(),
    };
    const { result } = await this.call(user, acceptWith, attempt);
    if (!result.success) {
      await this.runs.removeAll({ userId: user._id });
      throw refusalOf(result);
    }
    await this.users.insertOnce(user);
    // The key of an earlier request may have been revoked since.
    if (await this.users.findByKey(apiKey)) return apiKey;
    throw unknownCode();
  }

  private async read(attempt: Attempt, locale: string | undefined): Promise<Invitation> {
    if (!this.settings.SIGN_UP) throw forbidden('This server signs nobody up. Ask whoever runs it for a key.');
    const profile = defaultProfile({ locale }, this.settings);
    const guest: User = {
      _id: GUEST,
      name: '',
      ...profile,
      toolsets: null,
      roles: [],
      keys: [],
      createdAt: new Date(),
    };
    for (const { name, signsUpWith: acceptWith } of this.catalogue.offerFor(guest).tools.values()) {
      if (!acceptWith) continue;
      const { result, run } = await this.call(guest, name, attempt);
      // Without its key, the run of a wrong guess is soon forgotten.
      if (!result.success && attempt.key) await this.runs.releaseKey(run, keyFor(name, attempt)!);
      if (!result.success && result.code === 'not_found') continue;
      if (!result.success) throw refusalOf(result);
      const { message, invitedBy } = result;
      const inviter = await this.users.find(String(invitedBy));
      // Nobody gives more than they have.
      if (inviter && this.catalogue.offerFor(inviter).tools.has(acceptWith))
        return { message, inviter, acceptWith, runId: run.id };
    }
    throw unknownCode();
  }

  private async call(user: User, tool: string, attempt: Attempt): Promise<{ result: ToolResult; run: Run }> {
    const { run, isNew } = await this.intake.directCall(user, tool, { code: attempt.code }, keyFor(tool, attempt));
    // It waits even if the client has gone, since a code that is spent must have its user.
    const gone = new AbortController().signal;
    const { result } = callsOf(await this.follower.wait(run, { gone, isNew }))[0]!;
    if (result && (result.success || result.code !== 'outcome_unknown')) return { result, run };
    const detail = 'The toolset has not answered yet. Send the request again, with the same retrySecret.';
    throw new Problem(503, 'unavailable', detail, { retryAfterSeconds: 2 });
  }
}

const keyFor = (tool: string, { key }: Attempt): string | undefined => key && `${key} ${tool}`;

function refusalOf({ code, message }: Failure): Problem {
  if (code === 'not_found') return unknownCode();
  if (code === 'tool_failed' || code === 'timed_out') return new Problem(502, 'tool_failed', message);
  return new Problem(409, 'conflict', message, { fields: { message } });
}
