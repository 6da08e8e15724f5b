import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsString, Length } from 'class-validator';
import { MayBeLeftOut } from '../http/validation.js';
import { IsLocale, IsName } from '../users/users.dto.js';

const MIN_SECRET_LENGTH = 22;

class Code {
  @ApiProperty() @IsString() @Length(1, 200) code!: string;
}

export class InvitationQuery extends Code {
  @ApiPropertyOptional({ example: 'zh-CN' }) @MayBeLeftOut() @IsLocale() locale?: string;
}

export class InvitationView {
  @ApiProperty({ description: "What it is an invitation to, in its toolset's words." }) message!: string;
  @ApiProperty({ description: "The inviter's." }) locale!: string;
}

export class Claim extends Code {
  @ApiPropertyOptional({ description: 'Names the new key.', example: 'iPhone' })
  @MayBeLeftOut()
  @IsName()
  device?: string;

  @ApiPropertyOptional({
    minLength: MIN_SECRET_LENGTH,
    description: 'Random text that you keep to yourself. If the answer is lost, the same code and text give it again.',
  })
  @MayBeLeftOut()
  @IsString()
  @Length(MIN_SECRET_LENGTH, 200)
  retrySecret?: string;
}

export class SignUp extends Claim {
  @ApiProperty() @IsName() name!: string;

  @ApiPropertyOptional({ description: "The inviter's by default." }) @MayBeLeftOut() @IsLocale() locale?: string;
}

export class SignedIn {
  @ApiProperty({ description: "The device's own key." }) apiKey!: string;
}

export class PairingView {
  @ApiProperty({ example: 'BCDF-GHJK-LMNP' }) code!: string;
  @ApiProperty({ type: 'integer' }) expiresInSeconds!: number;
}
