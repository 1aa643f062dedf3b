import { resolve } from "node:path";

export const STORY = resolve(import.meta.dirname, "story.jsonl");
export const CUSTOMER = "Tidewater Ceramics";
export const STORY_END = new Date("2025-09-30");

export interface StoryQuestion {
  question: string;
  /** These mark a reply, and no system sees them. */
  right: string;
  wrong: string[];
}

export const QUESTIONS: StoryQuestion[] = [
  { question: "Which plan is Tidewater Ceramics on?", right: "Business", wrong: ["Starter"] },
  { question: "Who is our main contact at Tidewater Ceramics?", right: "Mateo", wrong: ["Ingrid"] },
  { question: "How does Tidewater Ceramics prefer to be contacted?", right: "Slack", wrong: ["email", "phone"] },
  { question: "Which cloud provider does Tidewater Ceramics use?", right: "Google Cloud", wrong: ["AWS"] },
  {
    question: "Which cloud provider did Tidewater Ceramics use when the nightly export failed?",
    right: "AWS",
    wrong: ["Google Cloud"],
  },
];
