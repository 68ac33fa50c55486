/-- How often `base` divides `n`. -/
def exponent (base : Nat) (n : Int) : Int := count n.natAbs.log2 n.natAbs where
  count : (fuel n : Nat) → Nat
    | 0, _ => 0
    | fuel + 1, n => if base ∣ n then count fuel (n / base) + 1 else 0
abbrev exponent.OfPrime (base : Nat) : Prop := 2 ≤ base ∧ ∀ rest ∈ List.range base, rest = 0 ∨ base.gcd rest = 1
theorem exponent.unique {base e rest : Nat} {n : Int} (large : 2 ≤ base) (spare : ¬ base ∣ rest)
    (split : n.natAbs = base ^ e * rest) : exponent base n = e := by
  have counts : ∀ e fuel, e ≤ fuel → count base fuel (base ^ e * rest) = e := by
    intro e
    induction e with
    | zero => intro fuel _; cases fuel <;> simp [count, spare]
    | succ e ih =>
      rintro (_ | fuel) enough
      · omega
      rw [Nat.pow_succ', Nat.mul_assoc, count, Nat.mul_div_cancel_left _ (by omega), ih _ (by omega)]
      simp [Nat.dvd_mul_right]
  have some : 0 < rest := Nat.pos_of_ne_zero fun none => spare (none ▸ base.dvd_zero)
  have size := Nat.le_trans (Nat.pow_le_pow_left large e) (Nat.le_mul_of_pos_right _ some)
  have := e.two_pow_pos
  rw [exponent, split, counts _ _ ((Nat.le_log2 (by omega)).2 size)]
theorem exponent.of_product {base : Nat} (prime : OfPrime base) {a b : Int} (ha : a ≠ 0) (hb : b ≠ 0) :
    exponent base (a * b) = exponent base a + exponent base b := by
  have splits (n : Nat) : n ≠ 0 → ∃ e rest, ¬ base ∣ rest ∧ n = base ^ e * rest := by
    induction n using Nat.strongRecOn with | _ n ih
    intro some
    by_cases divides : base ∣ n
    · obtain ⟨m, rfl⟩ := divides
      have := Nat.mul_le_mul_right m prime.1
      obtain ⟨e, rest, spare, rfl⟩ := ih m (by grind) (by grind)
      exact ⟨e + 1, rest, spare, by grind⟩
    · exact ⟨0, n, divides, by simp⟩
  obtain ⟨e, r, spare, first⟩ := splits a.natAbs (by omega)
  obtain ⟨f, s, also_spare, second⟩ := splits b.natAbs (by omega)
  have coprime : base.Coprime r := by
    have := prime.2 (r % base) (List.mem_range.2 (Nat.mod_lt _ (by omega)))
    rw [Nat.Coprime, Nat.gcd_rec, Nat.gcd_comm]
    exact this.resolve_left (mt Nat.dvd_of_mod_eq_zero spare)
  rw [unique prime.1 spare first, unique prime.1 also_spare second, ← Int.natCast_add]
  exact unique (rest := r * s) prime.1 (mt coprime.dvd_of_dvd_mul_left also_spare) (by rw [Int.natAbs_mul]; grind)

theorem exponent_grows (base : Nat) (factor gain : Int) {n : Int} (positive : 0 < n)
    (known : exponent.OfPrime base ∧ factor ≠ 0 ∧ exponent base factor = gain) :
    exponent base (n * factor) = exponent base n + gain :=
  known.2.2 ▸ exponent.of_product known.1 (by omega) known.2.1

theorem exponent_of_power (base : Nat) {n k : Int} (positive : 0 < n) (known : exponent.OfPrime base ∧ 0 ≤ k)
    (power : IsPower n k) : exponent base n % k = 0 := by
  obtain ⟨root, rfl⟩ := power
  have multiple (j : Nat) : root ^ j ≠ 0 → exponent base (root ^ j) = j * exponent base root := by
    induction j with
    | zero =>
      have := exponent.of_product known.1 Int.one_ne_zero Int.one_ne_zero
      rw [Int.mul_one] at this
      rw [Int.pow_zero]
      omega
    | succ j ih =>
      rw [Int.pow_succ, Ne, Int.mul_eq_zero, not_or]
      intro ⟨first, second⟩
      rw [exponent.of_product known.1 first second, ih first]
      grind
  rw [multiple _ (by omega), Int.toNat_of_nonneg known.2, Int.mul_emod_right]
