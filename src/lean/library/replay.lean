theorem Rules.by_replay {Move} {rules : Rules Move} {start goal n} [DecidablePred goal] (moves : List Move)
    (replayed : ((rules.play moves start).any fun p => goal p) ∧ moves.length = n) :
    rules.ReachableIn start goal n := by
  obtain ⟨p, played, passes⟩ := (Option.any_eq_true _ _).1 replayed.1
  exact ⟨moves, ⟨p, played, of_decide_eq_true passes⟩, replayed.2⟩

theorem Rules.ReachableIn.in_some_number {Move} {rules : Rules Move} {start goal n}
    (found : rules.ReachableIn start goal n) : rules.Reachable start goal :=
  found.imp fun _ => And.left

/-- The changes can be made, and `P` holds afterwards. It unfolds to arithmetic. -/
def Rules.CanMake {Move} (rules : Rules Move) (P : Position → Prop) : List Change → Position → Prop
  | [], p => P p
  | change :: rest, p =>
    let n := (rules.values change.place).wrap (change.result p)
    (change.place ∈ rules.places ∧ (rules.values change.place).holds n) ∧ rules.CanMake P rest (p.put change.place n)

def Rules.CanPlay {Move} (rules : Rules Move) (P : Position → Prop) : List Move → Position → Prop
  | [], p => P p
  | move :: rest, p => rules.allowed p move ∧ rules.CanMake (rules.CanPlay P rest) (rules.changes p move) p

/-- A block of moves leads from each stage to the next, and so from the first stage to the last. -/
theorem Rules.by_repeating {Move} {rules : Rules Move} (block : List Move) (times : Nat) (Stage : Int → Position → Prop)
    (round : ∀ t : Int, 0 ≤ t → t < times → ∀ p, Stage t p → rules.CanPlay (Stage (t + 1)) block p) (n)
    {goal p all} (first : Stage 0 p) (length : all = n + times * block.length)
    (later : ∀ p, Stage times p → rules.ReachableIn p goal n) : rules.ReachableIn p goal all := by
  subst length
  have makes (P changes) : ∀ p, rules.CanMake P changes p → ∃ q, rules.make changes p = some q ∧ P q := by
    induction changes with
    | nil => exact fun p holds => ⟨p, rfl, holds⟩
    | cons change rest ih => exact fun p can => by simpa only [Rules.make, if_pos can.1] using ih _ can.2
  have plays (P n) (later : ∀ p, P p → rules.ReachableIn p goal n) (moves) :
      ∀ p, rules.CanPlay P moves p → rules.ReachableIn p goal (n + moves.length) := by
    induction moves with
    | nil => exact later
    | cons move rest ih =>
      intro p can
      obtain ⟨q, made, can_go_on⟩ := makes _ _ _ can.2
      obtain ⟨tail, solves, length⟩ := ih q can_go_on
      exact ⟨move :: tail, by simpa [Solves, Rules.play, can.1, made] using solves, by simp; omega⟩
  induction times generalizing n with
  | zero => simpa using later p first
  | succ times ih =>
    have := ih (fun t _ _ => round t ‹_› (by omega)) _ fun p stage =>
      plays _ n later block p (round times (by omega) (by omega) p stage)
    rwa [Nat.add_assoc, Nat.add_comm block.length, ← Nat.succ_mul] at this
