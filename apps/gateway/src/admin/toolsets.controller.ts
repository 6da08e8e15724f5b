import { Controller, Delete, Get, HttpCode, Param, Post } from '@nestjs/common';
import { ApiNoContentResponse, ApiOkResponse, ApiOperation, ApiProperty, ApiTags } from '@nestjs/swagger';
import { ForAdmin } from '../auth/access.js';
import { Catalogue } from '../catalogue/catalogue.js';
import { ApiProblems } from '../http/problem-docs.js';
import { RunReports } from '../runs/index.js';

class OpenCalls {
  @ApiProperty({ type: String, nullable: true, description: 'Null for calls from before versions were recorded.' })
  version!: string | null;
  @ApiProperty({ type: 'integer' }) calls!: number;
}

class ToolsetView {
  @ApiProperty() name!: string;
  @ApiProperty() version!: string;
  @ApiProperty({ type: [String] }) tools!: string[];
  @ApiProperty({ type: [OpenCalls], description: 'Calls with no result yet, by the version that they were made for.' })
  openCalls!: OpenCalls[];
  @ApiProperty() retired!: boolean;
  @ApiProperty({ format: 'date-time', description: 'When one of its executors last announced it.' }) seenAt!: string;
}

class ToolsetList {
  @ApiProperty({ type: [ToolsetView] }) toolsets!: ToolsetView[];
}

@ApiTags('toolsets')
@ForAdmin()
@Controller('v1/toolsets')
export class ToolsetsController {
  constructor(
    private readonly catalogue: Catalogue,
    private readonly reports: RunReports,
  ) {}

  @Get()
  @ApiOperation({ summary: 'List the toolsets that executors have announced' })
  @ApiOkResponse({ type: ToolsetList })
  async listToolsets(): Promise<ToolsetList> {
    const [records, open] = await Promise.all([this.catalogue.readAll(), this.reports.countOpenCalls()]);
    const toolsets = records.map(({ _id, version, tools, retired, seenAt }) => ({
      name: _id,
      version,
      tools: tools.map((tool) => tool.name),
      openCalls: open.flatMap(({ toolset, ...counted }) => (toolset === _id ? [counted] : [])),
      retired,
      seenAt: seenAt.toISOString(),
    }));
    return { toolsets };
  }

  @Delete(':name')
  @HttpCode(204)
  @ApiOperation({ summary: 'Retire a toolset' })
  @ApiNoContentResponse({ description: 'Its tools are hidden and their names are free. Its data stays.' })
  async retireToolset(@Param('name') name: string): Promise<void> {
    await this.catalogue.setRetired(name, true);
  }

  @Post(':name/restore')
  @HttpCode(204)
  @ApiOperation({ summary: 'Offer a retired toolset again' })
  @ApiNoContentResponse({ description: 'Its tools are offered.' })
  @ApiProblems('tool_name_taken')
  async restoreToolset(@Param('name') name: string): Promise<void> {
    await this.catalogue.setRetired(name, false);
  }
}
