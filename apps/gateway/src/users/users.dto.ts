import { applyDecorators } from '@nestjs/common';
import { ApiProperty, ApiPropertyOptional, PickType } from '@nestjs/swagger';
import { ArrayMaxSize, IsArray, IsOptional, IsString, IsTimeZone, Length, Matches, ValidateBy } from 'class-validator';
import { type Args, isRecord, ROLE_NAME } from '#contracts';
import { Page, PageQuery } from '../http/paging.js';
import { MayBeLeftOut } from '../http/validation.js';
import { UsageView } from '../limits/token-usage.js';
import { contextOf } from './principal.js';
import { isCurrency, isLocale } from './profile.js';
import { FULL_SCOPES, type Scope, SCOPES, type StoredKey, type User } from './user.schema.js';

const Is = (validate: (value: unknown) => boolean, expected: string): PropertyDecorator =>
  ValidateBy({ name: validate.name, validator: { validate, defaultMessage: () => `$property must be ${expected}` } });

export const MAX_EXTERNAL_ID_LENGTH = 500;
const MAX_TENANT_LENGTH = 200;
const MAX_CONTEXT_BYTES = 4096;

export const TENANT_RULE = `text of 1 to ${MAX_TENANT_LENGTH} characters, with no space at either end`;

export const isTenant = (value: unknown): value is string =>
  typeof value === 'string' && value !== '' && value.length <= MAX_TENANT_LENGTH && value === value.trim();

export const IsTenant = (): PropertyDecorator => Is(isTenant, TENANT_RULE);

const isContext = (value: unknown): boolean =>
  isRecord(value) && Buffer.byteLength(JSON.stringify(value)) <= MAX_CONTEXT_BYTES;

export const IsContext = (): PropertyDecorator => Is(isContext, `a JSON object of at most ${MAX_CONTEXT_BYTES} bytes`);

const isScopes = (value: unknown): boolean =>
  Array.isArray(value) &&
  value.every((scope) => SCOPES.includes(scope)) &&
  ['read', 'read,write', 'add'].includes([...new Set(value)].sort().join());

export const IsScopes = (): PropertyDecorator => Is(isScopes, '["read"] or ["read", "write"], or ["add"]');

export const IsName = (): PropertyDecorator =>
  applyDecorators(Length(1, 200), Matches(/\S/, { message: '$property must not be blank' }), IsString());

export const IsLocale = (): PropertyDecorator => Is(isLocale, 'a language tag such as zh-CN or en-US');

class ProfileChange {
  @ApiPropertyOptional({ example: 'Asia/Shanghai' })
  @MayBeLeftOut()
  @IsString()
  @IsTimeZone()
  timeZone?: string;

  @ApiPropertyOptional({ example: 'zh-CN' })
  @MayBeLeftOut()
  @IsLocale()
  locale?: string;

  @ApiPropertyOptional({ example: 'CNY' })
  @MayBeLeftOut()
  @Is(isCurrency, 'an ISO 4217 code such as CNY')
  currency?: string;
}

export class OwnChange extends ProfileChange {
  @ApiPropertyOptional({ description: 'It takes a key with no limits.' })
  @MayBeLeftOut()
  @IsName()
  name?: string;
}

class AdminFields extends ProfileChange {
  @ApiPropertyOptional({ description: "Your own system's id for this user. It is unique in their tenant." })
  @MayBeLeftOut()
  @IsString()
  @Length(1, MAX_EXTERNAL_ID_LENGTH)
  externalId?: string;

  @ApiPropertyOptional({
    type: String,
    nullable: true,
    description: "Approvals never cross tenants. A change cancels the user's open runs, and ends their bound keys.",
  })
  @IsOptional()
  @IsTenant()
  tenant?: string | null;

  @ApiPropertyOptional({
    type: [String],
    nullable: true,
    description: 'The toolsets that the user gets. Null means all.',
  })
  @IsOptional()
  @IsArray()
  @ArrayMaxSize(100)
  @IsString({ each: true })
  @Length(1, 30, { each: true })
  toolsets?: string[] | null;

  @ApiPropertyOptional({ type: [String], description: 'Tools are told them, and may name one as their approver.' })
  @MayBeLeftOut()
  @IsArray()
  @ArrayMaxSize(100)
  @Matches(ROLE_NAME, { each: true, message: 'each of roles must be 1 to 64 letters, digits or _ - . :' })
  roles?: string[];
}

export class NewUser extends AdminFields {
  @ApiProperty()
  @IsName()
  name!: string;
}

export class UserChange extends AdminFields {
  @ApiPropertyOptional()
  @MayBeLeftOut()
  @IsName()
  name?: string;
}

export class UserQuery extends PageQuery {
  @ApiPropertyOptional()
  @IsOptional()
  @IsString()
  externalId?: string;

  @ApiPropertyOptional()
  @IsOptional()
  @IsTenant()
  tenant?: string;
}

export class UserView {
  @ApiProperty() id!: string;
  @ApiProperty() name!: string;
  @ApiProperty({ type: String, nullable: true }) externalId!: string | null;
  @ApiProperty({ type: String, nullable: true }) tenant!: string | null;
  @ApiProperty() timeZone!: string;
  @ApiProperty() locale!: string;
  @ApiProperty() currency!: string;
  @ApiProperty({ type: [String], nullable: true }) toolsets!: string[] | null;
  @ApiProperty({ type: [String] }) roles!: string[];
  @ApiProperty({ format: 'date-time' }) createdAt!: string;
}

export class CreatedUser extends UserView {
  @ApiProperty({ description: 'Shown only this once.' }) apiKey!: string;
}

export class UserWithUsage extends UserView {
  @ApiProperty() usage!: UsageView;
}

export class Me extends UserWithUsage {
  @ApiProperty({ enum: SCOPES, isArray: true, description: 'What this key or token may do.' }) scopes!: Scope[];
  @ApiPropertyOptional({ description: 'The agent that this key or token is bound to.' }) agent?: string;
  @ApiProperty({ type: [String], description: 'The models that a run may name. The first is the default.' })
  models!: string[];
  @ApiProperty({ description: 'True when no provider is set, so that the rule-based phrasebook answers.' })
  phrasebook!: boolean;
  @ApiPropertyOptional({ description: 'The key of this request. A token or a JWT has none.' }) keyId?: string;
  @ApiPropertyOptional({ description: 'That key was given to one device, for a code.' }) device?: boolean;
  @ApiPropertyOptional({ description: 'Where other devices reach this server: `PUBLIC_URL`.' }) publicUrl?: string;
  @ApiProperty({ description: 'Whether an invitation signs up someone who has no key.' }) signUp!: boolean;
}

export class UserPage extends Page {
  @ApiProperty({ type: [UserWithUsage] }) users!: UserWithUsage[];
}

export class KeyOptions {
  @ApiPropertyOptional({
    enum: SCOPES,
    isArray: true,
    description:
      '`["read", "write"]` by default. With `["read"]` it writes and approves nothing. With `["add"]` it may only use `POST /v1/capture`.',
  })
  @MayBeLeftOut()
  @IsScopes()
  scopes?: Scope[];

  @ApiPropertyOptional({
    description: 'Binds it: every run uses this agent, and it reaches only its own runs and files.',
  })
  @MayBeLeftOut()
  @IsString()
  @Length(1, 64)
  agent?: string;

  @ApiPropertyOptional({
    type: 'object',
    additionalProperties: true,
    description: `Binds it likewise. Tools get it as \`call.context\`. At most ${MAX_CONTEXT_BYTES} bytes.`,
  })
  @MayBeLeftOut()
  @IsContext()
  context?: Args;
}

export class OwnKeyOptions extends PickType(KeyOptions, ['scopes']) {
  @ApiProperty({ description: 'What will hold it.' })
  @IsName()
  name!: string;
}

export class KeyView {
  @ApiProperty() id!: string;
  @ApiPropertyOptional() name?: string;
  @ApiPropertyOptional({ description: 'It was given to one device, for a code.' }) device?: boolean;
  @ApiPropertyOptional({ format: 'date-time', description: 'Its last use, to within an hour.' }) usedAt?: string;
  @ApiProperty({ description: "The key's last four characters." }) hint!: string;
  @ApiProperty({ enum: SCOPES, isArray: true }) scopes!: Scope[];
  @ApiPropertyOptional() agent?: string;
  @ApiPropertyOptional({ type: 'object', additionalProperties: true }) context?: Args;
  @ApiProperty({ format: 'date-time' }) createdAt!: string;
}

export class CreatedKey extends KeyView {
  @ApiProperty({ description: 'Shown only this once.' }) apiKey!: string;
}

export class KeyList {
  @ApiProperty({ type: [KeyView] }) keys!: KeyView[];
}

export function viewOfUser({
  _id,
  name,
  externalId,
  tenant,
  timeZone,
  locale,
  currency,
  toolsets,
  roles,
  createdAt,
}: User): UserView {
  return {
    id: _id,
    name,
    externalId: externalId ?? null,
    tenant: tenant ?? null,
    timeZone,
    locale,
    currency,
    toolsets,
    roles,
    createdAt: createdAt.toISOString(),
  };
}

export const viewOfKey = ({
  id,
  hint,
  scopes = FULL_SCOPES,
  binding,
  name,
  device,
  createdAt,
  usedAt,
}: StoredKey): KeyView => ({
  id,
  name,
  device,
  usedAt: usedAt?.toISOString(),
  hint,
  scopes,
  agent: binding?.agent,
  context: contextOf(binding),
  createdAt: createdAt.toISOString(),
});
