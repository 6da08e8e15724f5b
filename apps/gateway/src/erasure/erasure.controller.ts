import { setTimeout as sleep } from 'node:timers/promises';
import { Controller, Delete, Param, Res } from '@nestjs/common';
import { ApiAcceptedResponse, ApiNoContentResponse, ApiOperation, ApiProperty, ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { ForAdmin } from '../auth/access.js';
import { Users } from '../users/users.js';
import { Erasures } from './erasures.js';

const WAIT_MS = 3000;
const POLL_MS = 50;

class ErasureView {
  @ApiProperty({ type: [String], description: 'The toolsets that have yet to confirm it.' }) waitingFor!: string[];
}

@ApiTags('users')
@ForAdmin()
@Controller('v1/users')
export class ErasureController {
  constructor(
    private readonly users: Users,
    private readonly erasures: Erasures,
  ) {}

  @Delete(':id')
  @ApiOperation({ summary: 'Erase a user from the gateway, every toolset, files and jobs' })
  @ApiNoContentResponse({ description: 'The user is erased.' })
  @ApiAcceptedResponse({
    type: ErasureView,
    description: 'The user is gone from the gateway. Some toolsets follow when their executors answer.',
  })
  async eraseUser(@Param('id') id: string, @Res() response: Response): Promise<void> {
    await this.users.get(id);
    await this.erasures.begin(id);
    const endsAt = Date.now() + WAIT_MS;
    let waitingFor: string[];
    while ((waitingFor = await this.erasures.waitingFor(id)).length > 0 && Date.now() < endsAt) await sleep(POLL_MS);
    if (waitingFor.length > 0) response.status(202).json({ waitingFor });
    else response.status(204).end();
  }
}
