import { Controller, Get, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiProperty, ApiTags } from '@nestjs/swagger';
import { BoundKeysToo, Caller, ForUsers } from '../../auth/access.js';
import { Page, pageOf, PageQuery } from '../../http/paging.js';
import type { Principal } from '../../users/principal.js';
import { RunStore } from '../store/run-store.js';
import { approvalsOpenTo, OpenApproval } from '../views/run-view.js';

class ApprovalPage extends Page {
  @ApiProperty({ type: [OpenApproval] }) approvals!: OpenApproval[];
}

@ApiTags('runs')
@ForUsers()
@Controller('v1/approvals')
export class ApprovalsController {
  constructor(private readonly store: RunStore) {}

  @Get()
  @BoundKeysToo()
  @ApiOperation({
    summary: 'List the requests for approval that the caller may answer, oldest first',
    description:
      "They are the caller's own, and those of their tenant's other users for the caller's roles. `limit` counts runs.",
  })
  @ApiOkResponse({ type: ApprovalPage })
  async listApprovals(@Caller() user: Principal, @Query() { cursor, limit }: PageQuery): Promise<ApprovalPage> {
    const found = user.readOnly ? [] : await this.store.awaiting(user, cursor ?? '', limit + 1);
    const { rows, nextCursor } = pageOf(found, limit, (run) => run.id);
    return { approvals: rows.flatMap((run) => approvalsOpenTo(user, run)), nextCursor };
  }
}
