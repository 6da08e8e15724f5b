import { Body, Controller, Delete, Get, HttpCode, Inject, Param, Put } from '@nestjs/common';
import { ApiNoContentResponse, ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { ForAdmin } from '../auth/access.js';
import { Catalogue } from '../catalogue/catalogue.js';
import { ApiProblems } from '../http/problem-docs.js';
import { invalidRequest, notFound, unknownModel } from '../http/problem.js';
import { SETTINGS, type Settings } from '../settings.js';
import { AgentFields, AgentList, AgentView } from './agents.dto.js';
import { type Agent, Agents } from './agents.js';

const NAME = /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}$/u;

@ApiTags('agents')
@ForAdmin()
@Controller('v1/agents')
export class AgentsController {
  constructor(
    private readonly agents: Agents,
    private readonly catalogue: Catalogue,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  @Get()
  @ApiOperation({ summary: 'List agents' })
  @ApiOkResponse({ type: AgentList })
  async listAgents(): Promise<AgentList> {
    return { agents: (await this.agents.list()).map((agent) => this.viewOf(agent)) };
  }

  @Get(':name')
  @ApiOperation({ summary: 'Get an agent' })
  @ApiOkResponse({ type: AgentView })
  async getAgent(@Param('name') name: string): Promise<AgentView> {
    const agent = await this.agents.find(name);
    if (!agent) throw notFound('agent');
    return this.viewOf(agent);
  }

  @Put(':name')
  @ApiOperation({ summary: 'Create or replace an agent', description: 'Runs that have begun keep it as it was.' })
  @ApiOkResponse({ type: AgentView })
  @ApiProblems('unknown_model')
  async putAgent(@Param('name') name: string, @Body() fields: AgentFields): Promise<AgentView> {
    const { instructions, tools = null, model = null, maxToolRounds, askBeforeWrites } = fields;
    const models = this.settings.OPENAI_MODEL;
    if (!NAME.test(name)) throw invalidRequest("An agent's name has up to 64 letters, digits or _ - .");
    if (name.startsWith('tallyline') || models.includes(name))
      throw invalidRequest(
        'Chat completions list an agent as a model, so it cannot have the name of one, or begin with "tallyline".',
      );
    if (model !== null && !models.includes(model)) throw unknownModel(models);
    const agent = {
      name,
      instructions,
      tools,
      model,
      ...(maxToolRounds && { maxToolRounds }),
      ...(askBeforeWrites && { askBeforeWrites }),
    };
    await this.agents.put(agent);
    await this.catalogue.refresh();
    return this.viewOf(agent);
  }

  @Delete(':name')
  @HttpCode(204)
  @ApiOperation({ summary: 'Delete an agent' })
  @ApiNoContentResponse({ description: 'No new run can name it.' })
  deleteAgent(@Param('name') name: string): Promise<void> {
    return this.agents.remove(name);
  }

  private viewOf(agent: Agent): AgentView {
    return { ...agent, unknownTools: this.catalogue.unknownAmong(agent.tools) };
  }
}
