import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import {
  ArrayMaxSize,
  IsArray,
  IsBoolean,
  IsInt,
  IsOptional,
  IsString,
  Length,
  Max,
  MaxLength,
  Min,
} from 'class-validator';

const MAX_INSTRUCTIONS_LENGTH = 32_000;
const MAX_ROUNDS = 50;

export class AgentFields {
  @ApiProperty({ maxLength: MAX_INSTRUCTIONS_LENGTH, description: "They follow the gateway's own prompt." })
  @IsString()
  @MaxLength(MAX_INSTRUCTIONS_LENGTH)
  instructions!: string;

  @ApiPropertyOptional({
    type: [String],
    nullable: true,
    description: 'Names of toolsets or tools. Left out, it has all that its user has. It never has more.',
  })
  @IsOptional()
  @IsArray()
  @ArrayMaxSize(500)
  @IsString({ each: true })
  @Length(1, 64, { each: true })
  tools?: string[] | null;

  @ApiPropertyOptional({ type: String, nullable: true, description: 'One of `OPENAI_MODEL`, for runs that name none.' })
  @IsOptional()
  @IsString()
  model?: string | null;

  @ApiPropertyOptional({
    type: 'integer',
    nullable: true,
    minimum: 1,
    maximum: MAX_ROUNDS,
    description: 'In place of `MAX_TOOL_ROUNDS`.',
  })
  @IsOptional()
  @IsInt()
  @Min(1)
  @Max(MAX_ROUNDS)
  maxToolRounds?: number | null;

  @ApiPropertyOptional({ description: 'Every write of its runs waits for an approval.' })
  @IsOptional()
  @IsBoolean()
  askBeforeWrites?: boolean;
}

export class AgentView {
  @ApiProperty() name!: string;
  @ApiProperty() instructions!: string;
  @ApiProperty({ type: [String], nullable: true }) tools!: string[] | null;
  @ApiProperty({ type: String, nullable: true }) model!: string | null;
  @ApiPropertyOptional({ type: 'integer' }) maxToolRounds?: number;
  @ApiPropertyOptional() askBeforeWrites?: boolean;
  @ApiProperty({
    type: [String],
    description: 'Those of `tools` that no executor has announced: misspelt, or yet to come.',
  })
  unknownTools!: string[];
}

export class AgentList {
  @ApiProperty({ type: [AgentView] }) agents!: AgentView[];
}
