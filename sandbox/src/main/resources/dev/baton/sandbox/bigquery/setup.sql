-- Makes DuckDB behave as BigQuery does, for functions.txt and the translator to build on.
ATTACH ':memory:' AS sandbox;
USE sandbox;
SET GLOBAL TimeZone = 'UTC';
SET GLOBAL Calendar = 'gregorian';
SET GLOBAL default_null_order = 'nulls_first_on_asc_last_on_desc';

CREATE MACRO nonzero(x) AS CASE WHEN x = 0 THEN error('division by zero') ELSE x END;
CREATE MACRO "/"(a, b) AS system.main."/"(a, nonzero(b));
-- As a NUMERIC if x is one, and else as a FLOAT64: the type that DuckDB gives a median.
CREATE MACRO fractional(y, x) AS cast_to_type(y, list_median([x]));
CREATE MACRO billionths(x) AS replace(x::DECIMAL(38,9)::VARCHAR, '.', '')::HUGEINT;
-- Rounds half away from zero, to nine places.
CREATE MACRO numeric_quotient(a, b) AS CAST(
  (sign(a) * sign(b) * ((abs(a) * 2000000000 + abs(b)) // nonzero(abs(b) * 2)))::DECIMAL(38,0)
    * 0.000000001 AS DECIMAL(38,9));
-- DuckDB divides decimals in floating point. So where there may be a NUMERIC, / is sent as %, which
-- binds as tightly and is no GoogleSQL.
CREATE MACRO "%"(a, b) AS fractional(
  CASE WHEN typeof(a + b) LIKE 'DECIMAL%' THEN numeric_quotient(billionths(a), billionths(b))::VARCHAR
    ELSE (a::DOUBLE / b::DOUBLE)::VARCHAR END,
  a + b);

-- DuckDB takes '1.5' for an integer and 'yes' for a boolean, and rounds halves to even.
CREATE MACRO safe_int64(x) AS CASE typeof(x)
  WHEN 'VARCHAR' THEN
    CASE WHEN regexp_full_match(x::VARCHAR, '\s*[+-]?\d+\s*|0[xX][[:xdigit:]]+') THEN TRY_CAST(x AS BIGINT) END
  WHEN 'DOUBLE' THEN TRY_CAST(round(TRY_CAST(x AS DOUBLE)) AS BIGINT)
  ELSE TRY_CAST(x AS BIGINT) END;
CREATE MACRO to_int64(x) AS CASE WHEN x IS NOT NULL THEN
  coalesce(safe_int64(x), error('Bad int64 value: ' || x::VARCHAR)) END;
CREATE MACRO safe_bool(x) AS CASE
  WHEN typeof(x) <> 'VARCHAR' OR lower(x::VARCHAR) IN ('true', 'false') THEN TRY_CAST(x AS BOOLEAN) END;
CREATE MACRO to_bool(x) AS CASE WHEN x IS NOT NULL THEN
  coalesce(safe_bool(x), error('Bad bool value: ' || x::VARCHAR)) END;
CREATE MACRO to_string(x) AS CASE
  WHEN typeof(x) = 'DOUBLE' OR typeof(x) LIKE 'DECIMAL%' THEN
    regexp_replace(x::VARCHAR, '\.0*$|(\.\d*[1-9])0+$', '\1')
  WHEN typeof(x) = 'BLOB' THEN decode(x::VARCHAR::BLOB)
  ELSE x::VARCHAR END;

CREATE MACRO safe_element(a, n) AS CASE WHEN n >= 1 THEN list_extract(a, n) END;
CREATE MACRO element(a, n) AS CASE
  WHEN a IS NOT NULL AND (n < 1 OR n > len(a)) THEN error('Array index is out of bounds')
  ELSE list_extract(a, n) END;
CREATE MACRO stored_array(a) AS CASE
  WHEN list_count(a) < len(a) THEN error('Array cannot have a null element')
  ELSE coalesce(a, []) END;

-- The DATE_ functions also take a DATETIME or a TIMESTAMP, and then give one.
CREATE MACRO moment(x) AS x::TIMESTAMPTZ;
CREATE MACRO like_date(x, y) AS cast_to_type(y, coalesce(x, NULL::DATE));
-- DATE_DIFF counts midnights, but whole days between TIMESTAMPs.
CREATE MACRO days_only(x) AS
  CASE WHEN typeof(x) LIKE '%TIME ZONE' THEN moment(x) ELSE moment(x::DATE) END;
CREATE MACRO sunday(d) AS d::DATE - dayofweek(d::DATE)::INTEGER;
CREATE MACRO micros_between(a, b) AS epoch_us(a::TIMESTAMPTZ) - epoch_us(b::TIMESTAMPTZ);
-- DuckDB takes a zone's name, but no offset such as '+09:00'.
CREATE MACRO wall_time(t, zone) AS timezone(zone, t::TIMESTAMPTZ);
-- A repeated local time is the first, where DuckDB takes the second.
CREATE MACRO by_old_offset(wall, zone) AS timezone(zone, wall - INTERVAL 24 HOUR) + INTERVAL 24 HOUR;
CREATE MACRO instant(wall, zone) AS CASE
  WHEN wall_time(by_old_offset(wall, zone), zone) = wall THEN by_old_offset(wall, zone)
  ELSE timezone(zone, wall) END;
CREATE MACRO time_format(f) AS
  replace(replace(replace(f, '%F', '%Y-%m-%d'), '%T', '%H:%M:%S'), '%R', '%H:%M');
CREATE MACRO first_position(s, n) AS CASE WHEN n = 0 OR n < -length(s) THEN 1 ELSE n END;
CREATE MACRO regexp_group(pattern) AS
  regexp_matches(regexp_replace(pattern, '\\.|\[[^\]]*\]', '', 'g'), '\(([^?]|\?P)')::INTEGER;
