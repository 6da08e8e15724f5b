import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { ForAdmin } from '../../auth/access.js';
import { pageOf } from '../../http/paging.js';
import { RunReports } from '../store/run-reports.js';
import { Inspection } from '../views/inspection-view.js';
import { RunInspector } from './run-inspector.js';
import { RunQuery, RunSummaryPage, summaryOf } from './run-list.dto.js';

@ApiTags('runs')
@ForAdmin()
@Controller('v1/runs')
export class InspectionController {
  constructor(
    private readonly reports: RunReports,
    private readonly inspector: RunInspector,
  ) {}

  @Get()
  @ApiOperation({ summary: "List all users' runs, the newest first" })
  @ApiOkResponse({ type: RunSummaryPage })
  async listAllRuns(@Query() { cursor, limit, since, until, ...filter }: RunQuery): Promise<RunSummaryPage> {
    const period = { since: since ? new Date(since) : undefined, until: until ? new Date(until) : undefined };
    const found = await this.reports.list({ ...filter, ...period }, cursor, limit + 1);
    const { rows, nextCursor } = pageOf(found, limit, ({ _id }) => _id);
    return { runs: rows.map(summaryOf), nextCursor };
  }

  @Get(':id/inspection')
  @ApiOperation({ summary: "Any user's run, with its timings and what the model was sent" })
  @ApiOkResponse({ type: Inspection })
  inspectRun(@Param('id') id: string): Promise<Inspection> {
    return this.inspector.inspect(id);
  }
}
