import { Body, Controller, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { ForAdmin } from '../auth/access.js';
import { pageOf } from '../http/paging.js';
import { ApiProblems } from '../http/problem-docs.js';
import { TokenUsage } from '../limits/token-usage.js';
import { Runs } from '../runs/index.js';
import {
  CreatedUser,
  NewUser,
  UserChange,
  UserPage,
  UserQuery,
  UserView,
  UserWithUsage,
  viewOfUser,
} from '../users/users.dto.js';
import { newKey, Users } from '../users/users.js';

@ApiTags('users')
@ForAdmin()
@Controller('v1/users')
export class UsersController {
  constructor(
    private readonly users: Users,
    private readonly usage: TokenUsage,
    private readonly runs: Runs,
  ) {}

  @Post()
  @ApiOperation({ summary: 'Create a user, with a first key' })
  @ApiCreatedResponse({ type: CreatedUser })
  @ApiProblems('external_id_taken')
  async createUser(@Body() fields: NewUser): Promise<CreatedUser> {
    const { apiKey, stored } = newKey();
    return { ...viewOfUser(await this.users.create(fields, [stored])), apiKey };
  }

  @Get()
  @ApiOperation({ summary: 'List users with their usage, oldest first' })
  @ApiOkResponse({ type: UserPage })
  async listUsers(@Query() { cursor, limit, ...filter }: UserQuery): Promise<UserPage> {
    const found = await this.users.list(filter, cursor, limit + 1);
    const { rows, nextCursor } = pageOf(found, limit, (user) => user._id);
    const usage = await this.usage.of(rows.map((user) => user._id));
    return { users: rows.map((user, n) => ({ ...viewOfUser(user), usage: usage[n]! })), nextCursor };
  }

  @Get(':id')
  @ApiOperation({ summary: 'Get a user' })
  @ApiOkResponse({ type: UserWithUsage })
  async getUser(@Param('id') id: string): Promise<UserWithUsage> {
    const [user, [usage]] = await Promise.all([this.users.get(id), this.usage.of([id])]);
    return { ...viewOfUser(user), usage: usage! };
  }

  @Patch(':id')
  @ApiOperation({ summary: 'Change a user, or the toolsets that they get' })
  @ApiOkResponse({ type: UserView })
  @ApiProblems('external_id_taken')
  async updateUser(@Param('id') id: string, @Body() change: UserChange): Promise<UserView> {
    const user = await this.users.update(id, change);
    // An open run would go on acting in the tenant that the user has left.
    if (change.tenant !== undefined) await this.runs.cancelAll({ userId: id }, (run) => run.tenant !== user.tenant);
    return viewOfUser(user);
  }
}
