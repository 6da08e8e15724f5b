import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Type } from 'class-transformer';
import { IsInt, IsOptional, Matches, Max, Min } from 'class-validator';

export class PageQuery {
  @ApiPropertyOptional({ description: "The previous page's `nextCursor`." })
  @IsOptional()
  @Matches(/^[0-9a-f]{1,24}$/, { message: "cursor must be an earlier page's nextCursor" })
  cursor?: string;

  @ApiPropertyOptional({ type: 'integer', minimum: 1, maximum: 200, default: 50 })
  @Type(() => Number)
  @IsInt()
  @Min(1)
  @Max(200)
  limit: number = 50;
}

export class Page {
  @ApiProperty({ type: String, nullable: true, description: 'Null on the last page.' }) nextCursor!: string | null;
}

/** Cuts a page from rows that were read with a limit one higher, which is how the last page is known. */
export function pageOf<Row>(rows: Row[], limit: number, cursorOf: (row: Row) => string): Page & { rows: Row[] } {
  return { rows: rows.slice(0, limit), nextCursor: rows.length > limit ? cursorOf(rows[limit - 1]!) : null };
}
