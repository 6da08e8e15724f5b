import { Module } from '@nestjs/common';
import { Catalogue } from './catalogue.js';
import { ToolsetsController } from './toolsets.controller.js';

@Module({ controllers: [ToolsetsController], providers: [Catalogue], exports: [Catalogue] })
export class CatalogueModule {}
