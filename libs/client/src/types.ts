// The API's types, each made from its schema in libs/contracts. Packing the client writes them out in
// full, so that it needs no zod: nothing else in this library may import the contracts.
import type { z } from 'zod';
import type * as api from '#contracts';

/** Ids are plain strings to a caller, who has them from URLs and databases. */
type Plain<T> = T extends string
  ? T extends { [z.$brand]: unknown }
    ? string
    : T
  : T extends object
    ? { [Key in keyof T]: Plain<T[Key]> }
    : T;

/** A field with a default may be left out. One that is coerced is sent as what it becomes. */
type Loosened<In, Out> = unknown extends In
  ? Plain<Out>
  : In extends (infer Item)[]
    ? readonly Loosened<Item, Out extends (infer Parsed)[] ? Parsed : never>[]
    : In extends object
      ? { [Key in keyof In]: Loosened<In[Key], NonNullable<Out>[Key & keyof NonNullable<Out>]> }
      : In;

type Sent<Schema extends z.ZodType> = Loosened<NonNullable<z.input<Schema>>, z.output<Schema>>;

type With<T, Changes> = Plain<Omit<T, keyof Changes> & Changes>;

type Patch<T> = T extends object ? { [Key in keyof T]?: Patch<T[Key]> } : T;

export type Act = Plain<api.Act>;
export type ApiKey = Plain<api.ApiKey>;
export type AuditRecord = Plain<api.AuditRecord>;
export type CloudEvent = Plain<api.CloudEvent>;
export type Compacted = Plain<api.Compacted>;
export type Consent = Plain<api.Consent>;
export type Consolidation = Plain<api.Consolidation>;
export type Context = Plain<api.Context>;
export type ControllerReport = Plain<api.ControllerReport>;
export type Evidence = Plain<api.Evidence>;
export type FeedbackReceipt = Plain<api.FeedbackReceipt>;
export type Filter = Plain<api.Filter>;
export type FormatName = Plain<api.FormatName>;
export type Graph = Plain<api.Graph>;
export type Health = Plain<api.Health>;
export type Identity = Plain<api.Identity>;
export type Imported = Plain<api.Imported>;
export type Ingestion = Plain<api.Ingestion>;
export type Memory = Plain<api.Memory>;
export type Message = Plain<api.Message>;
export type Metadata = Plain<api.Metadata>;
export type NamespaceMetrics = Plain<api.NamespaceMetrics>;
export type NamespaceSettings = Plain<api.NamespaceSettings>;
export type NamespaceSummary = Plain<api.NamespaceSummary>;
export type NewKey = Plain<api.NewKey>;
export type Parked = Plain<api.Parked>;
export type Preview = Plain<api.Preview>;
export type PreviewCounts = Plain<api.PreviewCounts>;
export type Problem = Plain<api.Problem>;
export type Profile = Plain<api.Profile>;
export type ProfileSummary = Plain<api.ProfileSummary>;
export type Rebuilt = Plain<api.Rebuilt>;
export type Recall = Plain<api.Recall>;
export type Receipt = Plain<api.Receipt>;
export type Replayed = Plain<api.Replayed>;
export type Result = Plain<api.Result>;
export type Ruling = Plain<api.Ruling>;
export type Scratchpad = Plain<api.Scratchpad>;
export type Session = Plain<api.Session>;
export type Shortened = Plain<api.Shortened>;
export type Source = Plain<api.Source>;
export type StagedIngestion = Plain<api.StagedIngestion>;
export type Summary = Plain<api.Summary>;
export type ToolDefinition = Plain<api.ToolDefinition>;
export type ToolResult = Plain<api.ToolResult>;
export type UsageReport = Plain<api.UsageReport>;
export type WholeResult = Plain<api.WholeResult>;

export type ActsQuery = Sent<typeof api.ActsQuery>;
export type AdoptRequest = Sent<typeof api.AdoptRequest>;
export type AuditQuery = Sent<typeof api.AuditQuery>;
export type CandidatesQuery = Sent<typeof api.CandidatesQuery>;
export type CompactRequest = Sent<typeof api.CompactRequest>;
export type ConsolidateRequest = Sent<typeof api.ConsolidateRequest>;
export type ContextRequest = Sent<typeof api.ContextRequest>;
export type EditRequest = Sent<typeof api.EditRequest>;
export type EvidenceQuery = Sent<typeof api.EvidenceQuery>;
export type ExportQuery = Sent<typeof api.ExportQuery>;
export type FeedbackRequest = Sent<typeof api.FeedbackRequest>;
export type FilterContextRequest = Sent<typeof api.FilterContextRequest>;
export type GraphQuery = Sent<typeof api.GraphQuery>;
export type KeyRequest = Sent<typeof api.KeyRequest>;
export type PageQuery = Sent<typeof api.PageQuery>;
export type RecallRequest = Sent<typeof api.RecallRequest>;
export type RememberRequest = Sent<typeof api.RememberRequest>;
export type ReplayRequest = Sent<typeof api.ReplayRequest>;
export type ReportQuery = Sent<typeof api.ReportQuery>;
export type SummariseRequest = Sent<typeof api.SummariseRequest>;
export type SummaryRequest = Sent<typeof api.SummaryRequest>;
export type ToolCall = Sent<typeof api.ToolCall>;
export type ToolsQuery = Sent<typeof api.ToolsQuery>;
export type UsageQuery = Sent<typeof api.UsageQuery>;

export type IngestRequest = With<Sent<typeof api.IngestRequest>, { messages: object }>;
export type MemoriesQuery = With<
  Sent<typeof api.MemoriesQuery>,
  { conflicting?: boolean; metadata?: api.Filter['metadata'] }
>;
export type PreviewRequest = With<
  Sent<typeof api.PreviewRequest>,
  { lifecycle?: Patch<api.LifecycleSettings> }
>;
export type SettingsPatch = Patch<api.NamespaceSettings>;
