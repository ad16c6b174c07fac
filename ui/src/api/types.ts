import type { components } from "./schema";

type Schemas = components["schemas"];

export type ChangePreview = Schemas["ChangePreview"];
export type ClusterStatus = Schemas["ClusterStatus"];
export type ColumnMapping = Schemas["ColumnMapping"];
export type Connection = Schemas["Connection"];
export type Fault = Schemas["Fault"];
export type Lag = Schemas["Lag"];
export type LagPoint = Schemas["LagPoint"];
export type Load = Schemas["Load"];
export type Preview = Schemas["Preview"];
export type Problem = Schemas["Problem"];
export type Schedule = Schemas["Schedule"];
export type SourceTable = Schemas["SourceTable"];
export type Status = Schemas["Status"];
export type Sync = Schemas["Sync"];
export type SyncRequest = Schemas["SyncRequest"];
export type SyncState = Sync["state"];
export type TableEffect = Schemas["TableEffect"];
export type TableLag = Schemas["TableLag"];
export type TableMapping = Schemas["TableMapping"];
export type TableOverride = Schemas["TableOverride"];
export type TablePreview = Schemas["TablePreview"];
export type Verdict = Schemas["Verdict"];
export type Verification = Schemas["Verification"];
export type VerificationRequest = Schemas["VerificationRequest"];
export type Warning = Schemas["Warning"];
