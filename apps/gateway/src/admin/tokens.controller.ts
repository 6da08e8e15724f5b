import { Body, Controller, Delete, HttpCode, Param, Post } from '@nestjs/common';
import {
  ApiBody,
  ApiCreatedResponse,
  ApiNoContentResponse,
  ApiOperation,
  ApiProperty,
  ApiPropertyOptional,
  ApiTags,
} from '@nestjs/swagger';
import { IsInt, Max, Min } from 'class-validator';
import { Agents } from '../agents/agents.js';
import { ForAdmin } from '../auth/access.js';
import { Tokens } from '../auth/tokens.js';
import { ApiProblems } from '../http/problem-docs.js';
import { MayBeLeftOut } from '../http/validation.js';
import { KeyOptions } from '../users/users.dto.js';
import { Users } from '../users/users.js';
import { limitsFor } from './key-limits.js';

const USUAL_SECONDS = 900;
const MAX_SECONDS = 86_400;

class NewToken extends KeyOptions {
  @ApiPropertyOptional({
    type: 'integer',
    minimum: 1,
    maximum: MAX_SECONDS,
    description: `${USUAL_SECONDS} by default.`,
  })
  @MayBeLeftOut()
  @IsInt()
  @Min(1)
  @Max(MAX_SECONDS)
  expiresInSeconds?: number;
}

class CreatedToken {
  @ApiProperty({ description: 'Sent as a bearer token, as a key is. Shown only this once.' }) token!: string;
  @ApiProperty({ format: 'date-time' }) expiresAt!: string;
}

@ApiTags('users')
@ForAdmin()
@Controller('v1/users/:id/tokens')
export class TokensController {
  constructor(
    private readonly users: Users,
    private readonly tokens: Tokens,
    private readonly agents: Agents,
  ) {}

  @Post()
  @ApiOperation({ summary: "Mint a short-lived token, for an app's backend to hand to its frontend" })
  @ApiBody({ type: NewToken, required: false })
  @ApiCreatedResponse({ type: CreatedToken })
  @ApiProblems('unknown_agent')
  async createToken(@Param('id') id: string, @Body() body?: NewToken): Promise<CreatedToken> {
    const limits = await limitsFor(await this.users.get(id), body ?? {}, this.agents);
    const { token, expiresAt } = await this.tokens.mint(id, body?.expiresInSeconds ?? USUAL_SECONDS, limits);
    return { token, expiresAt: expiresAt.toISOString() };
  }

  @Delete()
  @HttpCode(204)
  @ApiOperation({ summary: "Revoke all of a user's tokens" })
  @ApiNoContentResponse({ description: "They no longer work, on any gateway. The user's keys do." })
  async revokeTokens(@Param('id') id: string): Promise<void> {
    await this.users.get(id);
    await this.tokens.revokeAllOf(id);
  }
}
