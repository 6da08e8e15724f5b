import { Module } from '@nestjs/common';
import { MongooseModule } from '@nestjs/mongoose';
import { AgentsModule } from '../agents/agents.module.js';
import { CatalogueModule } from '../catalogue/catalogue.module.js';
import { LimitsModule } from '../limits/limits.module.js';
import { Ocr } from '../ocr/ocr.js';
import { ApprovalsController } from './api/approvals.controller.js';
import { CaptureController } from './api/capture.controller.js';
import { InspectionController } from './api/inspection.controller.js';
import { RunInspector } from './api/run-inspector.js';
import { RunResponder } from './api/run-responder.js';
import { RunsController } from './api/runs.controller.js';
import { ToolsController } from './api/tools.controller.js';
import { TraitsController } from './api/traits.controller.js';
import { ModelAsker } from './asking/model-asker.js';
import { modelClientProvider } from './asking/model-client.provider.js';
import { MODEL_REQUEST_MODEL, ModelLog } from './asking/model-log.js';
import { Pictures } from './asking/pictures.js';
import { StandInQueues } from './asking/stand-in-queues.js';
import { StandIns } from './asking/stand-ins.js';
import { RunChanges } from './engine/run-changes.js';
import { RunQueues } from './engine/run-queues.js';
import { RunWorker } from './engine/run-worker.js';
import { Sweep } from './engine/sweep.js';
import { RunFollower } from './events/run-follower.js';
import { RunSignals } from './events/run-signals.js';
import { Admission } from './intake/admission.js';
import { RunAnswers } from './intake/run-answers.js';
import { RunIntake } from './intake/run-intake.js';
import { Metrics } from './reporting/metrics.js';
import { Webhook } from './reporting/webhook.js';
import { Runs } from './runs.js';
import { CaptureStore } from './store/capture-store.js';
import { ConversationStore } from './store/conversation-store.js';
import { RunReports } from './store/run-reports.js';
import { NoticeStore, RunStore } from './store/run-store.js';
import { RUN_MODEL } from './store/run.schema.js';

const shared = [RunIntake, RunAnswers, RunFollower, Runs, RunQueues, RunReports, Metrics];

@Module({
  imports: [MongooseModule.forFeature([RUN_MODEL, MODEL_REQUEST_MODEL]), AgentsModule, CatalogueModule, LimitsModule],
  controllers: [
    ApprovalsController,
    CaptureController,
    InspectionController,
    RunsController,
    ToolsController,
    TraitsController,
  ],
  providers: [
    ...shared,
    Admission,
    CaptureStore,
    ConversationStore,
    ModelAsker,
    modelClientProvider,
    ModelLog,
    NoticeStore,
    Ocr,
    Pictures,
    RunChanges,
    RunInspector,
    RunResponder,
    RunSignals,
    RunStore,
    RunWorker,
    StandInQueues,
    StandIns,
    Sweep,
    Webhook,
  ],
  exports: shared,
})
export class RunsModule {}
