import { Describe, IsIn, IsInt, IsOptional, IsString, Matches, Max, MaxLength, Min } from 'tallyline/toolkit';
import { PRIORITIES, type Priority, type Status, STATUSES } from './ticket.js';

export class CreateTicket {
  @Describe('The problem or task, in one line.')
  @IsString()
  @Matches(/\S/, { message: 'title must not be blank' })
  @MaxLength(200)
  title!: string;

  @Describe('Anything else that the user said about it.')
  @IsOptional()
  @IsString()
  @MaxLength(4000)
  details?: string;

  @Describe('Default: normal.')
  @IsOptional()
  @IsIn(PRIORITIES)
  priority?: Priority;
}

export class ListTickets {
  @Describe('Default: open.')
  @IsOptional()
  @IsIn([...STATUSES, 'all'])
  status?: Status | 'all';

  @Describe('Pages hold 20 tickets. Default: 1.')
  @IsOptional()
  @IsInt()
  @Min(1)
  @Max(10_000)
  page?: number;
}

export class CloseTicket {
  @Describe("The ticket's number.")
  @IsInt()
  @Min(1)
  number!: number;

  @Describe('How it was settled, if the user said.')
  @IsOptional()
  @IsString()
  @MaxLength(4000)
  resolution?: string;
}
