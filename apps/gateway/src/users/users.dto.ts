import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import {
  ArrayMaxSize,
  ArrayContains,
  IsArray,
  IsIn,
  IsOptional,
  IsString,
  IsTimeZone,
  Length,
  Matches,
  ValidateBy,
} from 'class-validator';
import { ROLE_NAME } from '#contracts';
import { Page, PageQuery } from '../http/paging.js';
import { MayBeLeftOut } from '../http/validation.js';
import { UsageView } from '../limits/token-usage.js';
import { isCurrency, isLocale } from './profile.js';
import { type Scope, SCOPES, type StoredKey, type User } from './user.schema.js';

const Is = (validate: (value: unknown) => boolean, expected: string): PropertyDecorator =>
  ValidateBy({ name: validate.name, validator: { validate, defaultMessage: () => `$property must be ${expected}` } });

const NotBlank = (): PropertyDecorator => Matches(/\S/, { message: '$property must not be blank' });

export class ProfileChange {
  @ApiPropertyOptional({ example: 'Asia/Shanghai' })
  @MayBeLeftOut()
  @IsString()
  @IsTimeZone()
  timeZone?: string;

  @ApiPropertyOptional({ example: 'zh-CN' })
  @MayBeLeftOut()
  @Is(isLocale, 'a language tag such as zh-CN or en-US')
  locale?: string;

  @ApiPropertyOptional({ example: 'CNY' })
  @MayBeLeftOut()
  @Is(isCurrency, 'an ISO 4217 code such as CNY')
  currency?: string;
}

class AdminFields extends ProfileChange {
  @ApiPropertyOptional({ description: "Your own system's id for this user. It is unique." })
  @MayBeLeftOut()
  @IsString()
  @Length(1, 500)
  externalId?: string;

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
  @IsString()
  @NotBlank()
  @Length(1, 200)
  name!: string;
}

export class UserChange extends AdminFields {
  @ApiPropertyOptional()
  @MayBeLeftOut()
  @IsString()
  @NotBlank()
  @Length(1, 200)
  name?: string;
}

export class UserQuery extends PageQuery {
  @ApiPropertyOptional()
  @IsOptional()
  @IsString()
  externalId?: string;
}

export class UserView {
  @ApiProperty() id!: string;
  @ApiProperty() name!: string;
  @ApiProperty({ type: String, nullable: true }) externalId!: string | null;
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
  @ApiProperty({ type: [String], description: 'The models that a run may name. The first is the default.' })
  models!: string[];
  @ApiProperty({ description: 'True when no provider is set, so that the rule-based phrasebook answers.' })
  phrasebook!: boolean;
}

export class UserPage extends Page {
  @ApiProperty({ type: [UserWithUsage] }) users!: UserWithUsage[];
}

export class Scoped {
  @ApiPropertyOptional({
    enum: SCOPES,
    isArray: true,
    description: 'With `["read"]` it writes and approves nothing. Both by default.',
  })
  @MayBeLeftOut()
  @IsIn(SCOPES, { each: true })
  @ArrayContains(['read'], { message: 'scopes must be ["read"] or ["read", "write"]' })
  scopes?: Scope[];
}

export class KeyView {
  @ApiProperty() id!: string;
  @ApiProperty({ description: "The key's last four characters." }) hint!: string;
  @ApiProperty({ enum: SCOPES, isArray: true }) scopes!: Scope[];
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
    timeZone,
    locale,
    currency,
    toolsets,
    roles,
    createdAt: createdAt.toISOString(),
  };
}

export const viewOfKey = ({ id, hint, scopes = [...SCOPES], createdAt }: StoredKey): KeyView => ({
  id,
  hint,
  scopes,
  createdAt: createdAt.toISOString(),
});
