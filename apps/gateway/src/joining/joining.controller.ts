import { Body, Controller, HttpCode, Ip, Post } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { Caller, ForAnyone, ForUsers } from '../auth/access.js';
import { ApiProblems } from '../http/problem-docs.js';
import { RateLimit } from '../limits/rate-limit.js';
import type { Principal } from '../users/principal.js';
import { Claim, InvitationQuery, InvitationView, PairingView, SignedIn, SignUp } from './joining.dto.js';
import { Pairings } from './pairings.js';
import { SignUps } from './sign-ups.js';

/** The ways to a key that need no admin. Codes go in bodies, which no proxy logs. */
@ApiTags('joining')
@Controller('v1')
export class JoiningController {
  constructor(
    private readonly pairings: Pairings,
    private readonly signUps: SignUps,
    private readonly rate: RateLimit,
  ) {}

  @Post('me/pairing')
  @ForUsers()
  @ApiOperation({
    summary: 'Make a code that signs in another device of the caller',
    description: 'It works once, for five minutes, and ends any earlier one. It takes a key with no limits.',
  })
  @ApiCreatedResponse({ type: PairingView })
  createPairing(@Caller() user: Principal): Promise<PairingView> {
    return this.pairings.begin(user);
  }

  @Post('pair')
  @ForAnyone()
  @ApiOperation({ summary: "Trade a device's code for a key" })
  @ApiCreatedResponse({ type: SignedIn })
  @ApiProblems('unknown_code', 'rate_limited', 'too_many_keys')
  async pair(@Body() claim: Claim, @Ip() address: string): Promise<SignedIn> {
    return { apiKey: await this.rate.guess(address, () => this.pairings.claim(claim)) };
  }

  @Post('invitation')
  @ForAnyone()
  @HttpCode(200)
  @ApiOperation({ summary: 'Say what an invitation is to, without using it' })
  @ApiOkResponse({ type: InvitationView })
  @ApiProblems('forbidden', 'unknown_code', 'conflict', 'rate_limited', 'tool_failed')
  readInvitation(@Body() query: InvitationQuery, @Ip() address: string): Promise<InvitationView> {
    return this.rate.guess(address, () => this.signUps.describe(query));
  }

  @Post('sign-up')
  @ForAnyone()
  @ApiOperation({
    summary: 'Become a user, by accepting an invitation',
    description:
      "It needs `SIGN_UP`. The user gets the inviter's language, zone, currency, tenant and toolsets, and no roles.",
  })
  @ApiCreatedResponse({ type: SignedIn })
  @ApiProblems('forbidden', 'unknown_code', 'conflict', 'rate_limited', 'tool_failed')
  async signUp(@Body() request: SignUp, @Ip() address: string): Promise<SignedIn> {
    return { apiKey: await this.rate.guess(address, () => this.signUps.signUp(request)) };
  }
}
