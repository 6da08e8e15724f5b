import { Body, Controller, Get, Param, Put } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiProperty, ApiTags } from '@nestjs/swagger';
import { IsInt, Max, Min, ValidateIf } from 'class-validator';
import { ForAdmin } from '../auth/access.js';
import { invalidRequest, notFound } from '../http/problem.js';
import { TenantCaps } from '../limits/tenant-caps.js';
import { tallyIdOf, TokenUsage, UsageView } from '../limits/token-usage.js';
import { isTenant, TENANT_RULE } from '../users/users.dto.js';
import { Users } from '../users/users.js';

class TenantFields {
  @ApiProperty({ type: 'integer', nullable: true, description: 'Null means `DAILY_TOKENS_PER_TENANT`.' })
  @ValidateIf((_body, value) => value !== null)
  @IsInt()
  @Min(0)
  @Max(Number.MAX_SAFE_INTEGER)
  dailyTokens!: number | null;
}

class TenantView {
  @ApiProperty() name!: string;
  @ApiProperty({ type: 'integer', nullable: true, description: 'The cap that applies to it, if any does.' })
  dailyTokens!: number | null;
  @ApiProperty() usage!: UsageView;
}

/** A tenant is only a name that users have, so nothing creates or deletes one. */
@ApiTags('usage')
@ForAdmin()
@Controller('v1/tenants')
export class TenantsController {
  constructor(
    private readonly caps: TenantCaps,
    private readonly usage: TokenUsage,
    private readonly users: Users,
  ) {}

  @Get(':name')
  @ApiOperation({ summary: "A tenant's daily cap on tokens, and what it has used" })
  @ApiOkResponse({ type: TenantView })
  async getTenant(@Param('name') name: string): Promise<TenantView> {
    if (!this.caps.hasOwn(name) && (await this.users.list({ tenant: name })).length === 0) throw notFound('tenant');
    return this.viewOf(name);
  }

  @Put(':name')
  @ApiOperation({
    summary: "Set a tenant's daily cap on tokens",
    description: 'Other gateways follow within a second.',
  })
  @ApiOkResponse({ type: TenantView })
  async putTenant(@Param('name') name: string, @Body() { dailyTokens }: TenantFields): Promise<TenantView> {
    if (!isTenant(name)) throw invalidRequest(`A tenant's name must be ${TENANT_RULE}.`);
    await this.caps.set(name, dailyTokens);
    return this.viewOf(name);
  }

  private async viewOf(name: string): Promise<TenantView> {
    const [usage] = await this.usage.of([tallyIdOf(name)]);
    return { name, dailyTokens: this.caps.of(name) ?? null, usage: usage! };
  }
}
