import { Module } from '@nestjs/common';
import { LimitsModule } from '../limits/limits.module.js';
import { FilesController } from './files.controller.js';

@Module({ imports: [LimitsModule], controllers: [FilesController] })
export class FilesModule {}
