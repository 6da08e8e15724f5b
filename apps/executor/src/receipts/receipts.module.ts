import { MongooseModule } from '@nestjs/mongoose';
import { Module } from '#toolkit';
import { CallsModule } from '../calls/calls.module.js';
import { ATTACHMENT, Attachments, attachmentSchema } from './attachments.js';
import { ReceiptRemoval } from './receipt-removal.js';
import { ReceiptTools } from './receipt.tools.js';

@Module({
  imports: [CallsModule, MongooseModule.forFeature([{ name: ATTACHMENT, schema: attachmentSchema }])],
  controllers: [ReceiptTools],
  providers: [Attachments, ReceiptRemoval],
  exports: [Attachments, ReceiptRemoval],
})
export class ReceiptsModule {}
