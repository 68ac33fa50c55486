/-- Whatever each move keeps true is true after any moves. It may depend on their number. -/
theorem Rules.by_induction {Move} {rules : Rules Move} (P : Nat → Position → Prop)
    (step : ∀ n p move q, rules.InBounds p → rules.allowed p move →
      rules.make (rules.changes p move) p = some q → P n p → P (n + 1) q)
    {moves start q} (played : rules.play moves start = some q) (bounds : rules.InBounds start) (n)
    (first : P n start) : rules.InBounds q ∧ P (n + moves.length) q := by
  have stays (changes) : ∀ p q, rules.make changes p = some q → rules.InBounds p → rules.InBounds q := by
    induction changes with
    | nil => simp +contextual [Rules.make]
    | cons change rest ih =>
      simp only [Rules.make, Option.ite_none_right_eq_some]
      refine fun p q ⟨⟨_, held⟩, made⟩ bounds => ih _ _ made fun place listed => ?_
      by_cases same : place = change.place <;> simp [Position.put, same, held, bounds place listed]
  induction moves generalizing start n with
  | nil => cases played; exact ⟨bounds, first⟩
  | cons move rest ih =>
    simp only [Rules.play, Option.ite_none_right_eq_some, Option.bind_eq_some_iff] at played
    obtain ⟨legal, next, made, played⟩ := played
    rw [List.length_cons, Nat.add_comm _ 1, ← Nat.add_assoc]
    exact ih played (stays _ _ _ made bounds) _ (step _ _ _ _ bounds legal made first)

/-- Every legal move from a position in bounds stands in this relation. -/
def Rules.EachMove {Move} (rules : Rules Move) (R : Position → Position → Prop) : Prop :=
  ∀ p, rules.InBounds p → ∀ move, rules.allowed p move → ∀ q, rules.make (rules.changes p move) p = some q → R p q

theorem Rules.stays_in_bounds {Move} {rules : Rules Move} {moves start q}
    (played : rules.play moves start = some q) (bounds : rules.InBounds start) : rules.InBounds q :=
  (by_induction (fun _ _ => True) (by simp) played bounds 0 trivial).1

theorem Rules.invariant {Move} {rules : Rules Move} {value : Position → Int}
    (kept : rules.EachMove fun p q => value q = value p) {moves start q}
    (played : rules.play moves start = some q) (bounds : rules.InBounds start) : value q = value start :=
  (by_induction (fun _ p => value p = value start)
    (fun _ p move q bounds legal made => (kept p bounds move legal q made).trans) played bounds 0 rfl).2

theorem Rules.closed {Move} {rules : Rules Move} {P : Position → Prop}
    (kept : rules.EachMove fun p q => P p → P q) {moves start q}
    (played : rules.play moves start = some q) (bounds : rules.InBounds start) (first : P start) : P q :=
  (by_induction (fun _ => P) (fun _ p move q bounds legal => kept p bounds move legal q) played bounds 0 first).2

theorem Rules.rises_slowly {Move} {rules : Rules Move} {value : Position → Int} {most : Int}
    (slow : rules.EachMove fun p q => value q ≤ value p + most) {moves start q}
    (played : rules.play moves start = some q) (bounds : rules.InBounds start) :
    value q ≤ value start + most * moves.length := by
  have := by_induction (fun n p => value p ≤ value start + most * n)
    (fun n p move q bounds legal made _ => by have := slow p bounds move legal q made; grind) played bounds 0 (by simp)
  simpa using this.2
