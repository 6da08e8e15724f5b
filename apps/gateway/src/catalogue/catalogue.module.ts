import { Module } from '@nestjs/common';
import { Catalogue } from './catalogue.js';
import { UserNames } from './user-names.js';

@Module({ providers: [Catalogue, UserNames], exports: [Catalogue, UserNames] })
export class CatalogueModule {}
