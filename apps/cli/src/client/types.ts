// The page's types are generated from the OpenAPI document, and the command compiles against the same.
import type { components } from '../../../web/src/api/schema.js';

type Schemas = components['schemas'];

export type User = Schemas['UserView'];
export type UserPage = Schemas['UserPage'];
export type Key = Schemas['KeyView'];
export type NewKey = Schemas['CreatedKey'];
export type Toolset = Schemas['ToolsetView'];
export type UnknownOutcomePage = Schemas['UnknownOutcomePage'];
export type Tool = Schemas['ToolView'];
export type Agent = Schemas['AgentView'];
export type Run = Schemas['RunView'];
export type ModelTraitsList = Schemas['ModelTraitsList'];
