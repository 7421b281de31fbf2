/** The API's documents under their everyday names. */
import type { components } from './schema';

type Schemas = components['schemas'];

export type Account = Schemas['Account'];
export type Article = Schemas['Article'];
export type Attempt = Schemas['Attempt'];
export type Feed = Schemas['Feed'];
export type Intent = Schemas['Intent'];
export type Post = Schemas['Post'];
export type Problem = Schemas['Problem'];
export type TrailEntry = Schemas['TrailEntry'];
export type Refusal = Schemas['ProblemDocument'];
export type NewAccount = Schemas['NewAccount'];
export type Network = Account['network'];
export type Permission = Schemas['Session']['may'][number];
export type State = Intent['state'];
export type Topic = 'intents' | 'articles' | 'accounts' | 'feeds';
